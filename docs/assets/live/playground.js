// Run the reader's code. Tab is left alone, so it always leaves the editor.
for (const playground of document.querySelectorAll(".playground")) {
  const starters = playground.querySelector("select");
  const editor = playground.querySelector("textarea");
  const runButton = playground.querySelector("[name=run]");
  const stopButton = playground.querySelector("[name=stop]");
  const status = playground.querySelector("[role=status]");
  const outputs = playground.querySelector(".outputs");
  const STOPPED = Error("stopped by the reader");
  let running = false;

  function setRunning(value) {
    running = value;
    runButton.setAttribute("aria-disabled", running);
    stopButton.setAttribute("aria-disabled", !running);
  }

  function receive(kind, content) {
    const last = outputs.lastElementChild;
    if (kind === "text" && last?.matches(".text")) last.append(content);
    else outputs.append(python.element(kind, content));
  }

  function verdict() {
    const error = outputs.querySelector(":scope > .raised");
    if (error) return "Ended in an error.";
    return outputs.firstChild ? "Finished." : "Finished, with no output.";
  }

  async function run() {
    if (running) return;
    setRunning(true);
    const code = editor.value;
    let failure = "could not load";
    try {
      python.say(status, "Loading Python…");
      await python.load();
      failure = "stopped";
      python.say(status, "Running…");
      // Keep the page's length, or emptying it would scroll the editor.
      outputs.style.minHeight = `min(100vh, ${outputs.offsetHeight}px)`;
      outputs.replaceChildren();
      await python.ask("run", code, receive);
      python.say(status, verdict());
    } catch (error) {
      if (error === STOPPED) python.say(status, "Stopped.");
      else python.apologise(status, failure, error);
    }
    setRunning(false);
  }

  // Start a new line at the indent of this one, or deeper after a colon.
  function newLine() {
    const before = editor.value.slice(0, editor.selectionStart);
    const line = before.split("\n").at(-1);
    const indent = line.match(/^ */)[0] + (/:\s*$/.test(line) ? "    " : "");
    // Unlike setting the value, this can be undone.
    return document.execCommand("insertText", false, `\n${indent}`);
  }

  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      run();
    } else if (newLine()) event.preventDefault();
  });
  // Each starter keeps its edits while another is shown.
  editor.addEventListener("input", () => {
    starters.selectedOptions[0].dataset.code = editor.value;
  });
  starters.addEventListener("change", () => {
    editor.value = starters.selectedOptions[0].dataset.code;
    if (!running) outputs.replaceChildren();
  });
  runButton.addEventListener("click", run);
  stopButton.addEventListener("click", () => running && python.stop(STOPPED));
}
