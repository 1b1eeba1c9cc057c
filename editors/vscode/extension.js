// Starts `gravelight lsp`. VS Code can talk to a language server only through an extension.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("gravelight").get("command");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "toml" }));
  client = new LanguageClient("Gravelight", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
