// Trying the maze out, and handing it in.

import { part } from "./dom.js";

export function watchHandingIn(editor) {
  const game = part("game");
  const upToDate = () => editor.send({ do: "look" });

  part("play").onclick = async () => {
    await upToDate();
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
    part(editor.board.inOrder ? "download-dialog" : "order-dialog").showModal();
  };
  part("keep-numbers").onclick = offerDownloads;
  part("renumber-first").onclick = () => editor.send({ do: "renumber" }).then(offerDownloads);
}

function offerDownloads() {
  part("order-dialog").close();
  part("download-dialog").showModal();
}
