// A port of stages 0 and 1. Add a function to `operations` for each new one.
//   python -m reference conform --stage 0-1 -- node starter.js
const readline = require("node:readline");

// ---- The mathematics

class Refusal extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

function demand(condition, code, message) {
  if (!condition) throw new Refusal(code, message);
}

function vector(v) {
  demand(v.length > 0, "shape", "a vector is empty");
  demand(v.every(Number.isFinite), "domain", "an entry is not finite");
  return v;
}

function matrix(A) {
  demand(A.length > 0, "shape", "a matrix is empty");
  demand(A.every((a) => a.length === A[0].length), "shape", "ragged rows");
  return A.map(vector);
}

function pairwise(u, v, f) {
  demand(u.length === v.length, "shape", "the lengths differ");
  return u.map((u_i, i) => f(u_i, v[i]));
}

const sum = (v) => v.reduce((total, v_i) => total + v_i, 0);
const dot = (u, v) => sum(pairwise(u, v, (a, b) => a * b));
const transpose = (A) => A[0].map((_, j) => A.map((a) => a[j]));
const times = (A, x) => A.map((a) => dot(a, x));

const operations = {
  echo: ({ value }) => value,
  add_scaled: ({ u, c, v }) =>
    pairwise(vector(u), vector(v), (a, b) => a + c * b),
  dot: ({ u, v }) => dot(vector(u), vector(v)),
  norms({ v }) {
    const sizes = vector(v).map(Math.abs);
    return { two: Math.hypot(...v), one: sum(sizes), max: Math.max(...sizes) };
  },
  transpose: ({ A }) => transpose(matrix(A)),
  matrix_vector_product: ({ A, x }) => times(matrix(A), vector(x)),
  matrix_product({ A, B }) {
    const columns = transpose(matrix(B));
    return matrix(A).map((a) => times(columns, a));
  },
  trace({ A }) {
    demand(matrix(A).length === A[0].length, "shape", "A is not square");
    return sum(A.map((a, i) => a[i]));
  },
  frobenius_norm: ({ A }) => Math.hypot(...matrix(A).flat()),
};

// ---- The protocol

// JSON has no infinities and no NaN, so they travel as strings.
const decode = (_, x) =>
  ["Infinity", "-Infinity", "NaN"].includes(x) ? Number(x) : x;
const encode = (_, x) =>
  typeof x === "number" && !Number.isFinite(x) ? String(x) : x;

function answer({ protocol, operation, tier, input }) {
  if (protocol !== 1) return { fault: `protocol ${protocol} is unknown` };
  if (tier !== "required" || !Object.hasOwn(operations, operation)) {
    return { unsupported: true };
  }
  try {
    return { result: operations[operation](input) };
  } catch (error) {
    if (!(error instanceof Refusal)) return { fault: String(error.stack) };
    return { error: error.code, message: error.message };
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line, decode);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }, encode));
});
