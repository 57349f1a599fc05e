// Playing the maze, and downloading it.

import { part } from "./dom.js";

export function watchExports(editor) {
  const game = part("game");
  const upToDate = () => editor.send({ do: "look" });

  part("play").onclick = async () => {
    await upToDate();
    if (editor.board.unplayable) return editor.tell(editor.board.unplayable);
    sessionStorage.clear(); // or the page would resume the last game
    game.src = "export/html";
    part("play-dialog").showModal();
  };
  game.onload = () => {
    if (!part("play-dialog").open) return;
    game.contentWindow.focus();
    game.contentWindow.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") part("play-dialog").close();
    });
  };
  part("play-dialog").onclose = () => game.removeAttribute("src");

  part("download").onclick = async () => {
    await upToDate();
    part("export-html").hidden = Boolean(editor.board.unplayable);
    part(editor.board.canRenumber ? "order-dialog" : "download-dialog").showModal();
  };
  part("keep-numbers").onclick = offerDownloads;
  part("renumber-first").onclick = () => editor.send({ do: "renumber" }).then(offerDownloads);
}

function offerDownloads() {
  part("order-dialog").close();
  part("download-dialog").showModal();
}
