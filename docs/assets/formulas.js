// Load MathJax on the pages that have formulas. The promise `formulasSet`
// resolves once they are all drawn.
window.formulasSet = new Promise((resolve, reject) => {
  if (!document.querySelector(".arithmatex")) return resolve();
  document.querySelectorAll("span.arithmatex").forEach(holdPunctuation);
  window.MathJax = {
    tex: {
      // Without these, an unknown macro is an error that a test can see.
      packages: { "[-]": ["noundefined", "noerrors"] },
      macros: {
        argmax: "\\operatorname*{arg\\,max}",
        argmin: "\\operatorname*{arg\\,min}",
      },
    },
    svg: { fontCache: "global" },
    options: { enableMenu: false },
    startup: {
      pageReady: () =>
        MathJax.startup.defaultPageReady().then(() => {
          // Drawing the formulas has moved the target of the address.
          document.querySelector(":target")?.scrollIntoView();
          resolve();
        }, reject),
    },
  };
  const script = document.createElement("script");
  script.src = new URL("mathjax/tex-svg-full.js", document.currentScript.src);
  script.onerror = () => resolve();
  document.head.append(script);
});

// A line may break after a drawing, which would strand a comma or full stop.
function holdPunctuation(formula) {
  const next = formula.nextSibling;
  const marks = next instanceof Text && /^[.,;:?!)]+/.exec(next.data);
  if (!marks) return;
  next.splitText(marks[0].length);
  const whole = document.createElement("span");
  whole.style.whiteSpace = "nowrap";
  formula.replaceWith(whole);
  whole.append(formula, next);
}
