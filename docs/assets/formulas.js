// Load MathJax on the pages that have formulas. The promise `formulasSet`
// resolves once they are all drawn.
window.formulasSet = new Promise((resolve, reject) => {
  if (!document.querySelector(".arithmatex")) return resolve();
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
