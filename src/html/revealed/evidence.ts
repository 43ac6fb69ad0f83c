// The signs that a script shows an element once it is scrolled to. Each needs a stylesheet or a script, which only the
// site's owner can add. An attribute or an inline style alone, which a commenter may be able to write, is never enough.

/** Classes and attributes that an animation library or a page builder hides by, in its own sheet, and later shows. */
export const LIBRARY_MARKERS: readonly RegExp[] = [
  /^data-aos$/, // AOS
  /^data-sal$/, // sal.js
  /^data-cues?$/, // scrollCue
  /^data-(?:scroll|sr|sr-id|animate|animation|reveal|motion-enter)$/, // Locomotive, ScrollReveal, Flatsome, Wix
  /^(?:data-)?uk-scrollspy(?:-class)?$/, // UIkit
  /^data-w-id$/, // Webflow
  /^data-interaction-hidden-on-load$/, // Bricks
  /^wow$/, // WOW.js
  /^(?:load-hidden|sr-item)$/, // ScrollReveal
  /^gs[-_]reveal/, // GSAP's examples
  /^elementor-invisible$/,
  /^(?:et_animated|et-waypoint|et_pb_animation_\w+)$/, // Divi
  /^wpb_animate_when_almost_visible$/, // WPBakery
  /^fusion-animated$/, // Avada
  /^fl-animation$/, // Beaver Builder
  /^(?:av-animated-[\w-]+|avia_animate_when_\w+)$/, // Enfold
  /^has-animation$/, // Salient
  /^(?:qodef?|mkdf?|eltdf?)-[\w-]*appear/, // Qode's themes
  /^(?:data-sppb-wow-\w+|sppb-wow)$/, // SP Page Builder
  /^(?:animate_when_almost_visible|mk-animate-element|os-animation|revealOnScroll|js-scroll)$/, // Uncode, Jupiter and others
  /^scroll-trigger$/, // Shopify's themes
  /^(?:pre(?:Fade|Slide|Scale|Clip|Flex)|data-animation-role)$/, // Squarespace
  /^t-animate$/, // Tilda
  /^(?:ftco-animate|element-animate|site-animate|animate-box|to-animate(?:-\d)?|probootstrap-animate)$/, // with Waypoints
  /^(?:appear-animation|data-appear-animation)$/, // Porto
  /^(?:js-)?(?:animate|reveal|fade|show)-?on-?scroll$/i,
];

/** Words in the name of a site's own class or attribute that speak of an entrance. `fade` alone is a dialog's or a tab's. */
export const ENTRANCE_NAME =
  /anim|reveal|appear|entrance|in-?view|scroll(?![-_]?(?:to|top|up|down|bar|btn|button|hint|indicator))|waypoint|(?:fade|slide|zoom|rise|scale)[-_]{0,2}(?:in|up|down|left|right|top|bottom|section|item|el)/i;

/** Classes that a script adds only when an element comes into view. */
export const IN_VIEW_STATE =
  /^(?:(?:is|has|js)[-_]{0,2})?(?:in-?view(?:port)?|on-?screen|intersecting|revealed|reveal|animated|animate(?:-in)?|appear(?:ed)?|scrolled|seen)$|[-_](?:in-?view|revealed|animated?)$/i;

/** A class that mostly means the same. */
export const VISIBLE_STATE = /(?:^|[-_]|is)visible$/i;

/** On a box around the hidden element, this one is the mark of a section that has come into view. */
export const VISIBLE_ANCESTOR = /\.is-visible(?![\w-])[^\s>]*[\s>]+[^\s>&]/;

/** Classes that a script also adds on a click. */
export const SHOWN_STATE = /(?:^|[-_])(?:show|shown|active|in|on|loaded)$/i;

/** What an inline script calls to learn that an element has come into view. */
export const SCROLL_API =
  /IntersectionObserver|ScrollTrigger|scrollTrigger|ScrollReveal|[wW]aypoint|inView\(|onscroll|['"]scroll['"]|\.scroll\(/;

/** Libraries that animate by inline styles, and so need no rule for the shown state. */
export const ANIMATION_SCRIPT =
  /gsap|TweenMax|ScrollTrigger|ScrollMagic|scrollreveal|waypoints|jquery\.(?:appear|inview)|\banime(?:\.min)?\.js/i;

/** A call by which GSAP or ScrollReveal shows what a selector matches. One of the groups holds the selector. */
export const SHOWING_CALL =
  /\.(?:to|fromTo)\(\s?['"`]([^'"`\n]{1,200})['"`][^)]{0,300}?(?:opacity|autoAlpha): ?1|\.from\(\s?['"`]([^'"`\n]{1,200})['"`][^)]{0,300}?autoAlpha|\.reveal\(\s?['"`]([^'"`\n]{1,200})/g;

/** A script without one of these has no such call. */
export const SHOWING_WORD = /opacity: ?1|autoAlpha|\.reveal\(/;

/** The start of a script that only carries a framework's data, and with it the words of visitors. */
export const DATA_SCRIPT = /^\s*\(?(?:self|window)\.__\w/;

/** Rules with these hide an element until it is pointed at, focused or chosen. */
export const INTERACTION = /:(?:hover|focus|active|checked|target)/;

/** Classes that say nothing but "transparent" or "invisible", and that a site uses for anything. */
export const UTILITY_CLASS = /^(?:opacity-0|invisible)$/;

/** A library that writes the start of an entrance into the `style` attribute. */
export interface InlineLibrary {
  /** Matches the address, the attributes or the first words of one of the page's scripts. */
  readonly script: RegExp;
  /** The element has an attribute whose name matches this, or else a style that matches `style`. */
  readonly attribute?: RegExp;
  readonly style?: RegExp;
  /** A class that serves as well as the attribute. */
  readonly className?: string;
}

/** The scripts of frameworks that render a page on the server, and animate it in the browser. */
export const FRAMEWORK_SCRIPT = /\/_next\/static\/|\/_nuxt\/|\/_astro\/|\/_app\/immutable\/|gatsby-|\/entry\.client-/;

export const INLINE_LIBRARIES: readonly InlineLibrary[] = [
  { script: /webflow|website-files\.com|w-mod-/i, attribute: /^data-(?:w-id|ix)$/ },
  {
    script: /framer(?:usercontent|[-_./])/i,
    attribute: /^data-framer-/,
    style: /opacity: ?0\.001\b|opacity:0;transform:/,
  },
  // Motion, as React prints its first keyframe: without spaces, and with a short way to travel.
  {
    script: FRAMEWORK_SCRIPT,
    style:
      /(?:^|;)opacity:0;(?:filter:blur\(\d+px\);)?(?:will-change:[\w, ]+;)?transform:(?:translate[XY]\(-?\d{1,3}(?:\.\d+)?(?:px|%|rem)\)|scale\([01]\.\d+\))/,
  },
  { script: /uikit/i, attribute: /^(?:data-)?uk-scrollspy(?:-class)?$/ },
  { script: /\bwow(?:\.min)?\.js/i, attribute: /^data-wow-/, className: 'wow' },
];

/** Tailwind's way to write an entrance, under a framework: transparent, moved a little, and with a transition. */
export const UTILITY_ENTRANCE: readonly RegExp[] = [
  /^opacity-0$/,
  /^(?:-?translate-[xy]-\d+|scale-9\d)$/,
  /^(?:transition|duration-)/,
];

/** Attributes that hide a part of the page until a framework has started, and that the framework then removes. */
export const CLOAKS: readonly { readonly script: RegExp; readonly attribute: string }[] = [
  { script: /alpine(?:js|[.@-])|livewire/i, attribute: 'x-cloak' },
  { script: /\bvue(?:js)?[.@/]/i, attribute: 'v-cloak' },
];

/** Attributes by which those frameworks may go on hiding an element. */
export const CONDITIONAL_ATTRIBUTE =
  /^(?:[xv]-(?:show|if|else|collapse)|(?:[xv]-bind)?:(?:class|style|hidden)|[xv]-bind$)/;

/** Sliders that their sheet takes out of the layout until their script has started. */
export const SLIDERS: readonly { readonly script: RegExp; readonly className: string }[] = [
  { script: /owl[.-]?carousel/i, className: 'owl-carousel' },
  { script: /splide/i, className: 'splide' },
];
