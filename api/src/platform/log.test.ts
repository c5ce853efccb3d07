import { expect } from 'chai';
import { readFile } from 'node:fs/promises';
import { describeError } from './log.ts';

describe('an error in the log', () => {
  it("leaves out a file's name, even one with an apostrophe", async () => {
    const error = await readFile("/nowhere/O'Brien Sam 1960.pdf").catch((thrown) => thrown);
    expect(describeError(error)).to.equal('Error: ENOENT: no such file or directory, open …');
  });

  it('leaves out the text that could not be parsed', async () => {
    const error = await new Response('Sample^Sam').json().catch((thrown) => thrown);
    expect(describeError(error)).to.equal('SyntaxError: Unexpected token …');
  });

  it('keeps plain words whole', () => {
    expect(describeError(new Error("The site's provider is gone."))).to.equal("Error: The site's provider is gone.");
  });
});
