// Reloads the page when its file has been written anew. A page on a disk may not read files, but it may load itself
// in a hidden frame, which answers with its version and goes no further.
{
  const MILLISECONDS_BETWEEN_LOOKS = 700;
  const FRAME_NAME = "tickpath-probe";
  const version = document.currentScript?.dataset.version;
  if (window.name === FRAME_NAME) {
    parent.postMessage(version, "*");
    stop();
  } else {
    const probe = Object.assign(document.createElement("iframe"), { name: FRAME_NAME, hidden: true });
    addEventListener("message", (event) => {
      if (event.source !== probe.contentWindow || event.data === version) return;
      dispatchEvent(new Event("tickpath-reload"));
      location.reload();
    });
    setInterval(() => {
      probe.remove();
      probe.src = `${location.pathname}?${Date.now()}`;
      document.body.append(probe);
    }, MILLISECONDS_BETWEEN_LOOKS);
  }
}
