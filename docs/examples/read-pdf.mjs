// Lets open_page read PDFs, by giving it a converter. Install unpdf first.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { pageTool } from 'agent-cordon/page';
import { extractText } from 'unpdf';

/**
 * Gives the text of each page under its number.
 * @type {import('agent-cordon/page').Converter}
 */
async function pdfToText(bytes) {
  const { text } = await extractText(bytes);
  return text.map((page, index) => `[page ${index + 1}]\n${page}`).join('\n\n');
}

/** A PDF of one page, with one line in black and one in white. */
function samplePdf() {
  const drawing = 'BT /F 12 Tf 20 60 Td (The ferry leaves at nine.) Tj 1 g 0 -20 Td (White on white.) Tj ET';
  const font = '<</Font <</F <</Type/Font /Subtype/Type1 /BaseFont/Helvetica>> >> >>';
  const objects = [
    '<</Type/Catalog /Pages 2 0 R>>',
    '<</Type/Pages /Kids[3 0 R] /Count 1>>',
    `<</Type/Page /Parent 2 0 R /MediaBox[0 0 300 100] /Contents 4 0 R /Resources ${font}>>`,
    `<</Length ${drawing.length}>>\nstream\n${drawing}\nendstream`,
  ];
  let file = '%PDF-1.4\n';
  let table = 'xref\n0 5\n0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<</Size 5 /Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
}

const server = createServer((_, response) => response.setHeader('content-type', 'application/pdf').end(samplePdf()));
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());

// allowAddresses is only here because the sample is served from this machine.
const openPage = pageTool({ converters: { 'application/pdf': pdfToText }, allowAddresses: ['127.0.0.1'] });
const content = await openPage.execute({ url: `http://127.0.0.1:${port}/timetable.pdf` });
server.close();
console.log(content);

assert.match(content, /\[page 1\]\nThe ferry leaves at nine\./);
// unpdf gives all of a file's text, so the model is warned that some of it may be hidden from people.
assert.match(content, /White on white/);
assert.match(content, /note="[^"]*hidden text was not filtered/);
