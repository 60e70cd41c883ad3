// Packs data into a link's fragment, which the browser never sends to a server.

const MOST_BYTES = 64 * 2 ** 20;

/** @param {Blob} data */
export async function packed(data) {
  const bytes = await new Response(
    data.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const text = btoa(
    Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""),
  );
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
export async function unpacked(text) {
  let size = 0;
  const limited = new TransformStream({
    transform: (piece, out) =>
      (size += piece.length) > MOST_BYTES ? out.error() : out.enqueue(piece),
  });
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) =>
      each.charCodeAt(0),
    );
    return await new Response(
      new Blob([bytes])
        .stream()
        .pipeThrough(new DecompressionStream("deflate"))
        .pipeThrough(limited),
    ).blob();
  } catch {
    throw new Error("This link is damaged, or was cut short. Ask for it again.");
  }
}
