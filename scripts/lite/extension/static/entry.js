// Prepares each notebook's kernel: installs the game, and names the notebook as a Jupyter server
// does, so that each notebook has its own save.
(() => {
  const startUp = (path) => `
__import__("os").environ["JPY_SESSION_NAME"] = ${JSON.stringify(`/drive/${path}`)}
# Gymnasium imports these for its process pools, and Pyodide has neither.
for _name in ("_multiprocessing", "multiprocessing.synchronize"):
    __import__("sys").modules.setdefault(_name, __import__("types").ModuleType(_name))
await __import__("piplite").install(["dominoes-widget", "matplotlib", "pettingzoo"])
`;

  function prepareKernels({ sessionContext: notebook }) {
    const prepare = () =>
      notebook.session?.kernel?.requestExecute({ code: startUp(notebook.path), silent: true });
    notebook.kernelChanged.connect(prepare);
    // A restart keeps the kernel's object and connects it again.
    notebook.connectionStatusChanged.connect((_, status) => status === "connected" && prepare());
  }

  const plugin = {
    id: "dominoes-site:start-up",
    autoStart: true,
    activate: (app) => app.docRegistry.addWidgetExtension("Notebook", { createNew: prepareKernels }),
  };

  // The form in which JupyterLab loads a prebuilt extension. This one is too small to need a build.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["dominoes-site"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
