export function loadClient(): typeof import('undici').Client;
