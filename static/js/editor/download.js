// The essay on the screen as a file. It is made here, so it needs no save, sign-in or connection.

const OFFICE = "http://schemas.openxmlformats.org";
const WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document";

export function download(kind, title, text) {
  const file = kind === "docx" ? new Blob(zip(wordParts(text)), { type: WORD_TYPE }) : new Blob([text], { type: "text/plain;charset=utf-8" });
  const name = title.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}'’-]*/gu)?.join(" ") ?? "essay";
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.${kind}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// The three parts that a Word document needs.
function wordParts(text) {
  const escape = (words) => words.replace(/[^\t\x20-\ufffd]/g, " ").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const run = (line) => escape(line).split("\t").map((words) => `<w:t xml:space="preserve">${words}</w:t>`).join("<w:tab/>");
  const paragraphs = text.split("\n").map((line) => `<w:p><w:r>${run(line)}</w:r></w:p>`);
  return {
    "[Content_Types].xml": `<Types xmlns="${OFFICE}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/word/document.xml" ContentType="${WORD_TYPE}.main+xml"/></Types>`,
    "_rels/.rels": `<Relationships xmlns="${OFFICE}/package/2006/relationships"><Relationship Id="rId1" Type="${OFFICE}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    "word/document.xml": `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body>${paragraphs.join("")}</w:body></w:document>`,
  };
}

// An uncompressed ZIP archive, in pieces.
function zip(parts) {
  const encoder = new TextEncoder();
  const short = (number) => [number & 0xff, (number >>> 8) & 0xff];
  const long = (number) => [...short(number), ...short(number >>> 16)];
  const files = [];
  const directory = [];
  let offset = 0;
  for (const [path, xml] of Object.entries(parts)) {
    const name = encoder.encode(path);
    const content = encoder.encode(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${xml}`);
    // Version 2.0, no flags, stored, midnight on 1 January 1980; then the checksum and the sizes.
    const shared = [...[20, 0, 0, 0, 33].flatMap(short), ...[crc32(content), content.length, content.length].flatMap(long), ...short(name.length), 0, 0];
    const header = Uint8Array.of(...long(0x04034b50), ...shared, ...name);
    directory.push(...long(0x02014b50), ...short(20), ...shared, ...Array(10).fill(0), ...long(offset), ...name);
    files.push(header, content);
    offset += header.length + content.length;
  }
  const count = short(files.length / 2);
  return [...files, Uint8Array.of(...directory, ...long(0x06054b50), ...long(0), ...count, ...count, ...long(directory.length), ...long(offset), 0, 0)];
}

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}
