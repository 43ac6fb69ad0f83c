// The kinds of file that are not text. Their names are ours, since a Content-Type header is a stranger's prose.

export interface Format {
  name: string;
  /** The type whose converter gets such a file when its header says something else. */
  mediaType?: string;
  /** The media types that need no look at the body. */
  type: RegExp;
  /** Its first bytes, one character each. Only signatures that no text begins with. */
  signature: RegExp;
}

/** Types that servers also give to text, going by a file's extension: `.ts`, `.mts`, `go.mod`, playlists and SVG. */
export const SOMETIMES_TEXT: readonly string[] = [
  'video/mp2t',
  'video/vnd.dlna.mpeg-tts',
  'audio/x-mod',
  'audio/mpegurl',
  'audio/x-mpegurl',
  'image/svg+xml',
];

export const BINARY_FORMATS: readonly Format[] = [
  { name: 'a PDF', mediaType: 'application/pdf', type: /^application\/(?:x-)?pdf$/, signature: /^\s*%PDF-\d/ },
  {
    name: 'an image',
    type: /^image\//,
    signature: /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP|II\*\0|MM\0\*|\0\0\0[^]ftyp(?:avif|heic))/,
  },
  {
    name: 'an audio or video file',
    type: /^(?:audio|video)\//,
    signature: /^(?:ID3[\x02-\x04]|OggS\0|fLaC\0|RIFF[^]{4}(?:WAVE|AVI )|\x1aE\xdf\xa3|\0\0\0[^]ftyp)/,
  },
  { name: 'a font', type: /^font\//, signature: /^wOF[F2]\0/ },
  {
    name: 'an office document',
    type: /^application\/(?:msword|vnd\.(?:openxmlformats-officedocument|oasis\.opendocument)\.)/,
    signature: /^\xd0\xcf\x11\xe0/,
  },
  {
    name: 'an archive',
    type: /^application\/(?:epub\+zip|zstd|(?:x-)?(?:zip|gzip|tar|bzip2|xz|7z-compressed))$/,
    signature: /^(?:PK\x03\x04|\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ)/,
  },
];
