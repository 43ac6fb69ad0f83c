// What a person reaches by scrolling or by a click.
import { describe, expect, test } from 'vitest';
import { extractVisibleText, inspectHtml } from '../../src/html/index.js';

const SCRIPT = '<script src="/js/main.js"></script>';
const NEXT = '<script src="/_next/static/chunks/main.js"></script>';
const GSAP = '<script src="/js/gsap.min.js"></script>';
const WEBFLOW = '<script src="/js/webflow.js"></script>';
const FRAMER = '<script type=module src="https://framerusercontent.com/sites/a/script_main.mjs"></script>';
const observing = (selector: string) =>
  `<script>const seen = new IntersectionObserver(show); document.querySelectorAll('${selector}').forEach((each) => seen.observe(each))</script>`;
const AOS = '[data-aos^=fade][data-aos^=fade]{opacity:0}[data-aos=fade-up]{transform:translate3d(0,100px,0)}';
const ZOOM = '[data-aos^=zoom]{opacity:0;transform:scale(0)}';
const CLOAK = '[x-cloak]{display:none!important}';
const ALPINE = '<script src=/js/alpine.min.js></script>';
const MOVED = 'opacity:0;transform:translateY(20px)';

const read = (css: string, attributes: string, script: string) =>
  extractVisibleText(`<style>${css}</style><section><div ${attributes}><p>word</p></div></section>${script}`);

describe('content that a script reveals on scrolling', () => {
  const REVEALED = [
    ['AOS', AOS, 'data-aos=fade-up', SCRIPT],
    ['AOS from a zero size', '[data-aos^=zoom]{opacity:0;transform:scale(0)}', 'data-aos=zoom-in', SCRIPT],
    ['AOS 3', 'html:not(.no-js) [data-aos^=fade]{opacity:0}', 'data-aos=fade', SCRIPT],
    ['sal.js', '[data-sal|=slide]{opacity:0}', 'data-sal=slide-up', SCRIPT],
    ['WOW.js', '.wow{visibility:hidden}', 'class="wow fadeInUp"', SCRIPT],
    ['Elementor', '.elementor-invisible{visibility:hidden}', 'class=elementor-invisible', SCRIPT],
    ['Divi', '.et_animated{opacity:0}', 'class=et_animated', SCRIPT],
    ['Waypoints', '.ftco-animate{opacity:0;visibility:hidden}', 'class=ftco-animate', SCRIPT],
    ['Shopify', '.scroll-trigger.animate--fade-in{opacity:.01}', 'class="scroll-trigger animate--fade-in"', SCRIPT],
    ['a state for being in view', '.card{opacity:0}.card.in-view{opacity:1}', 'class=card', SCRIPT],
    ['the same, nested', '.card{opacity:0;&.is-inview{opacity:1}}', 'class=card', SCRIPT],
    ['the same, on an ancestor', '.card{opacity:0}.revealed .card{opacity:1}', 'class=card', SCRIPT],
    ['the same, awaited', '.card:not(.animated){opacity:0}', 'class=card', SCRIPT],
    ['a name and a state', '.reveal{opacity:0}.reveal.active{opacity:1}', 'class=reveal', SCRIPT],
    ['a name and an offset', `.fade-up{${MOVED}}`, 'class=fade-up', SCRIPT],
    ['an offset and a state for being visible', `.card{${MOVED}}.card.is-visible{opacity:1}`, 'class=card', SCRIPT],
    ['the children of a named parent', `section.x,.stagger-reveal>*{${MOVED}}`, 'class=stagger-reveal', SCRIPT],
    [
      'a paused animation',
      '@keyframes a{from{opacity:0}}.fade-in{animation:a 1s both paused}.fade-in.show{animation-play-state:running}',
      'class=fade-in',
      SCRIPT,
    ],
    ['a class that an observer selects', '.card{opacity:0}.card.show{opacity:1}', 'class=card', observing('.card')],
    [
      'a class that a script animates',
      `.box{${MOVED}}`,
      'class=box',
      '<script>gsap.to(".box", { opacity: 1, scrollTrigger: ".box" })</script>',
    ],
    ['a wipe', '.reveal{clip-path:inset(0 100% 0 0)}.reveal.in-view{clip-path:none}', 'class=reveal', SCRIPT],
    [
      'growth from nothing',
      '.zoom-in{transform:scale(0)}.zoom-in.is-visible{transform:scale(1)}',
      'class=zoom-in',
      SCRIPT,
    ],
    ['the state of a section', '.s p{opacity:0}.s.is-visible p{opacity:1}', 'class=s', SCRIPT],
    ["Alpine's cloak", CLOAK, 'x-data x-cloak', ALPINE],
    ["Vue's cloak", '[v-cloak]{display:none}', 'id=app v-cloak', '<script src=/vue.global.js></script>'],
    [
      'a direction in a second class',
      '.reveal{opacity:0}.reveal.left{transform:translateX(-200vw)}',
      'class="reveal left"',
      SCRIPT,
    ],
    ['a slight transform under the entrance', `.x{transform:translateZ(0)}${ZOOM}`, 'data-aos=zoom class=x', SCRIPT],
    ['Wix', '#a:not([data-motion-enter=done]){opacity:0}', 'id=a', SCRIPT],
    ['Squarespace', '[data-animation-role]{opacity:0}', 'data-animation-role=content', SCRIPT],
    ['WOW.js, inline', '', 'class=wow style="visibility:hidden"', '<script src=wow.min.js></script>'],
    ['a name under GSAP', '.reveal{opacity:0}', 'class=reveal', GSAP],
    ['a tween to opaque', '.a{opacity:0}', 'class=a', `${GSAP}<script>gsap.to(".a", { y: 0, opacity: 1 })</script>`],
    [
      'a tween from hidden',
      '.a{visibility:hidden}',
      'class=a',
      `${GSAP}<script>gsap.from('.a',{autoAlpha:0})</script>`,
    ],
    ['Webflow', '', 'data-w-id=a style="opacity:0"', WEBFLOW],
    ['Framer', '', 'data-framer-appear-id=a style="opacity:0.001;transform:scale(0)"', FRAMER],
    ['Motion', '', `style="${MOVED}"`, NEXT],
    ['Tailwind under a framework', '.opacity-0{opacity:0}', 'class="opacity-0 translate-y-8 transition-all"', NEXT],
    ['Tailwind with an observer', '.opacity-0{opacity:0}', 'class="opacity-0 js-reveal"', observing('.js-reveal')],
    ['a slider', '.owl-carousel{display:none}', 'class=owl-carousel', '<script src=owl.carousel.min.js></script>'],
  ];

  test.each(REVEALED)('is kept: %s', (_, css, attributes, script) =>
    expect(read(css, attributes, script)).toBe('word'),
  );

  test.each(REVEALED)('stays hidden without a script: %s', (_, css, attributes) => {
    expect(read(css, attributes, '<script type="application/ld+json">{}</script>')).toBe('');
  });

  test.each([
    ['an inline opacity alone', '', 'style="opacity:0"', SCRIPT + NEXT + WEBFLOW + FRAMER],
    ["a library's attribute without its sheet", '', 'data-aos=fade style="opacity:0"', SCRIPT],
    ['an inline opacity beside the library', AOS, 'data-aos=fade style="opacity:0"', SCRIPT],
    ['another class beside the library', `${AOS}.x{visibility:hidden}`, 'data-aos=fade class=x', SCRIPT],
    ['an inline transform beside the library', AOS, 'data-aos=fade style="transform:scale(0)"', SCRIPT],
    ['a colour beside the library', AOS, 'data-aos=fade style="color:white"', SCRIPT],
    ['no display beside the library', AOS, 'data-aos=fade hidden', SCRIPT],
    ["Webflow's attribute on another site", '', 'data-w-id=a style="opacity:0"', SCRIPT],
    ["Framer's opacity on another site", '', 'data-framer-appear-id=a style="opacity:0.001"', SCRIPT],
    ["Motion's style without a framework", '', `style="${MOVED}"`, SCRIPT],
    ["Webflow's overlay", '', 'data-w-id=a style="opacity:0;position:absolute"', WEBFLOW],
    ['a plain hiding class', '.x{opacity:0}', 'class=x', observing('.other')],
    ['a utility class', '.opacity-0{opacity:0}', 'class=opacity-0', NEXT + observing('.opacity-0')],
    ['a tween to transparent', '.a{opacity:0}', 'class=a', `${GSAP}<script>gsap.to(".a", { opacity: 0 })</script>`],
    [
      "a visitor's words in a framework's data",
      `.a{${MOVED}}`,
      'class=a',
      `${GSAP}<script>self.__next_f.push("onscroll gsap.to('.a', { opacity: 1 })")</script>`,
    ],
    ['an escaped transform beside the library', AOS, 'data-aos=fade style="\\73 cale:0"', SCRIPT],
    [
      'another clip beside a wipe',
      '.reveal,.x{clip-path:inset(50%)}.reveal.in-view{clip-path:none}',
      'class="reveal x"',
      SCRIPT,
    ],
    ['a cloak without its framework', CLOAK, 'x-data x-cloak', SCRIPT],
    ['a cloak with a condition', CLOAK, 'x-cloak x-show=open', ALPINE],
    ['a cloak around a condition', CLOAK, 'x-cloak><p x-show=open>secret</p', ALPINE],
    ['a cloak that is hidden as well', `${CLOAK}.x{display:none}`, 'x-cloak class=x', ALPINE],
    ['no size, with no shown state', '.zoom-in{transform:scale(0)}', 'class=zoom-in', SCRIPT],
    ['another scale beside growth', '.zoom-in,.x{scale:0}.zoom-in.in-view{scale:1}', 'class="zoom-in x"', SCRIPT],
    ['a name alone', '.reveal{opacity:0}', 'class=reveal', SCRIPT],
    ["Bootstrap's fade", '.fade:not(.show){opacity:0}', 'class=fade', SCRIPT],
    ['a hover effect', `.card{${MOVED}}section:hover .card{opacity:1}`, 'class=card', SCRIPT],
    ['a toast', `.toast{position:fixed;${MOVED}}.toast.is-visible{opacity:1}`, 'class=toast', SCRIPT],
    ['a message that a click shows', '.error{opacity:0}.error.show{opacity:1}', 'class=error', SCRIPT],
    [
      'a slider that is hidden as well',
      '.owl-carousel,.x{display:none}',
      'class="owl-carousel x"',
      '<script src=owl.carousel.js></script>',
    ],
  ])('stays hidden: %s', (_, css, attributes, script) => expect(read(css, attributes, script)).toBe(''));

  describe.each([
    'transform:scale(0)',
    'transform:translateX(-9999px)',
    'translate:-9999px',
    'scale:0',
    'filter:blur(20px)',
    'filter:opacity(0)',
    'clip-path:inset(50%)',
    'animation:out 1s forwards',
  ])('stays hidden when another class sets %s', (declaration) => {
    const other = `@keyframes out{to{opacity:0}}.x{${declaration}}`;
    test.each([
      ['after the entrance', AOS + other, 'data-aos=fade-up class=x', SCRIPT],
      ['before the entrance', other + AOS, 'data-aos=fade-up class=x', SCRIPT],
      ['under an inline entrance', other, `class=x style="${MOVED}"`, NEXT],
    ])('%s', (_, css, attributes, script) => expect(read(css, attributes, script)).toBe(''));
  });

  test('an uncloaked element has the display that it would have had', () => {
    expect(extractVisibleText(`<style>${CLOAK}</style>a <b x-cloak>b</b> c<div x-cloak>d</div>${ALPINE}`)).toBe(
      'a b c\nd',
    );
  });

  test('is not reported as hidden, and what is hidden inside it still is', () => {
    const html = `<style>${AOS}</style><div data-aos=fade>a <b style="opacity:0">x</b></div>${SCRIPT}`;
    expect(inspectHtml(html)).toMatchObject({ text: 'a', hidden: [{ text: 'x', reason: 'opacity' }] });
  });
});

describe('expand', () => {
  const expanded = (html: string) => extractVisibleText(html, { expand: true });
  const tabs = (panel: string, css = '') =>
    `<style>${css}</style><button role=tab aria-controls=p>One</button><button role=tab aria-controls=q>Two</button><div id=p>a</div><div id=q ${panel}</div>`;

  test.each([
    ['hidden>b', ''],
    ['hidden=until-found>b', ''],
    ['class=fade>b', '.fade{display:none;opacity:0}'],
    ['style="visibility:hidden">b', ''],
    ['style="max-height:0;overflow:hidden">b', ''],
    ['hidden>b<p hidden>x</p><span style="font-size:0">x</span>', ''],
  ])('brings a panel with its label: %s', (panel, css) => {
    expect(expanded(tabs(panel, css))).toBe('One Two\n[tab: One]\na\n[expanded: Two]\nb\n[end: Two]');
    expect(extractVisibleText(tabs(panel, css))).toBe('One Two\n[tab: One]\na\n[collapsed: Two]');
  });

  test('brings details inside details', () => {
    expect(expanded('<details><summary>A</summary>a<details><summary>B</summary>b</details></details>c')).toBe(
      'A\n[expanded: A]\na\nB\n[expanded: B]\nb\n[end: B]\n[end: A]\nc',
    );
  });

  test.each([
    tabs('hidden style="color:white">secret'),
    tabs('hidden style="opacity:0">secret'),
    tabs('hidden style="OPACITY:0">secret'),
    tabs('hidden style="\\6f pacity:0">secret'),
    tabs('hidden style="visibility:hidden">secret'),
    tabs('hidden style="height:0;overflow:hidden">secret'),
    tabs('hidden style="position:absolute;left:-9999px">secret'),
    '<div role=tabpanel hidden>secret</div>',
    '<button role=tab aria-controls=p hidden>One</button><div id=p hidden>secret</div>',
    '<button role=tab aria-controls=p>One</button><div hidden><div id=p hidden>secret</div></div>',
    '<button role=tab aria-controls=p>One</button><div style="visibility:hidden"><div id=p hidden>secret</div></div>',
    '<button aria-expanded=false aria-controls=p>One</button><dialog id=p>secret</dialog>',
    '<details><summary hidden>One</summary>secret</details>',
    '<details hidden><summary>One</summary>secret</details>',
    '<details><summary>One</summary><p style="display:none">secret</p></details>',
    '<button role=tab aria-controls=p>One <span hidden>secret</span></button><div id=p hidden>a</div>',
  ])('brings nothing that is hidden in another way: %s', (html) => expect(expanded(html)).not.toContain('secret'));

  test('a collapsed section is listed, and is no part of the hidden share', () => {
    expect(inspectHtml('<details><summary>A</summary>b</details>')).toMatchObject({
      hiddenShare: 0,
      hidden: [{ text: 'b', reason: 'closed-details' }],
    });
  });
});
