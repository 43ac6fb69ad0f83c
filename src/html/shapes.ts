// V8 throws optimised code away when the last object of a shape that it handles is collected. All of the reader's
// objects die with their page, so after each full collection the next page would take four times as long. To prevent
// that, the objects from reading one small page of our own are kept for good. Nothing of a caller's page is kept.

/** It has some of everything that most pages have, with sizes that are not whole numbers. */
const SAMPLE_PAGE = `<!doctype html><style>:root{--a:#123}@media (min-width:1px){.a>p,[id=b]{color:var(--a);font-size:.9em}}
li:nth-child(2n) a{opacity:calc(1/2)}.a p{position:absolute;left:20.5px;overflow:hidden}.a p::before{content:"a"}
.c{opacity:0}ul:has(a){top:0}</style><script></script><div class=a><p id=b style="margin:1.5px">a <b>b</b></div><ul><li>a<li><a href=/>b</a></ul>
<pre>a\nb</pre><table><tr><th>a<td>b<tr><td>a<td>b</table><math><mi>a</mi></math><details><summary>a</summary>b</details>
<svg><use xlink:href=#b /></svg><p class=c>a<template>a</template><p><b>a</p>a${'<br a b>'.repeat(400)}`;

const samples: object[] = [];
let isSampling = false;
let hasStyledPage = false;

/** For the constructor of an object that no other kept object leads to. */
export function keepShape(instance: object): void {
  if (isSampling) samples.push(instance);
}

export function notePageStyled(): void {
  hasStyledPage = true;
}

/** To be called before each page. The sample waits until one has been styled, so a process that reads only one never pays. */
export function sampleShapesOnce(read: (html: string) => unknown): void {
  if (!hasStyledPage || isSampling || samples.length > 0) return;
  isSampling = true;
  try {
    read(SAMPLE_PAGE);
  } finally {
    isSampling = false;
  }
}
