import { createHash } from 'node:crypto';

// Without the token no asset is served, so the page carries its own copy of the few styles that it needs.
const STYLE = `
:root { color-scheme: light dark; --line: 1px solid light-dark(#e3e6eb, #272d38); --surface: light-dark(#fff, #161a21) }
* { box-sizing: border-box; margin: 0 }
body { background: light-dark(#f5f6f8, #0e1116); color: light-dark(#171c26, #e7eaf0);
  font: 14px/1.5 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Noto Sans", "Helvetica Neue", Arial, sans-serif }
header { display: flex; align-items: center; gap: 8px; height: 53px; padding: 0 max(min(24px, 3vw), 50vw - 716px);
  border-bottom: var(--line); background: var(--surface); font-size: 15px; font-weight: 650; letter-spacing: -0.01em }
main { display: grid; gap: 12px; width: min(600px, 100% - 24px); margin: min(88px, 8vw) auto; padding: min(36px, 5vw);
  border: var(--line); border-radius: 10px; background: var(--surface) }
main svg { padding: 13px; border-radius: 14px; background: light-dark(#edf1fe, #1b2544); color: light-dark(#2f54cf, #8fabff) }
h1 { font-size: 20px; font-weight: 650; line-height: 1.25; letter-spacing: -0.015em }
h2 { padding-top: 16px; margin-top: 6px; border-top: var(--line); font-size: 14px; font-weight: 600 }
p { color: light-dark(#5d6677, #97a0b0) }
code { padding: 1px 4px; border-radius: 4px; background: light-dark(#1b24360f, #ffffff14); color: light-dark(#171c26, #e7eaf0);
  font: 0.9em ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace; white-space: nowrap }
`;

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="22" height="22" viewBox="0 0 24 24" aria-hidden="true">
<path d="M12 1.5 21 4.8v6.7c0 5.2-3.6 9.2-9 11-5.4-1.8-9-5.8-9-11V4.8z" fill="#3358d4"/>
<path d="M8.2 15v-2.5M12 15v-5M15.8 15V7.5" stroke="#fff" stroke-width="2.2" stroke-linecap="round"/></svg>`;

/** Lets that style, and no other, through the content security policy. */
export const LOCKED_STYLE_SOURCE = `'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`;

export const LOCKED_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Token needed · Harness Scorecard</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(LOGO)}">
<style>${STYLE}</style>
<header>${LOGO}Harness Scorecard</header>
<main>
<svg width="48" height="48" viewBox="0 0 16 16" fill="none" stroke="currentColor" stroke-width="1.5" stroke-linejoin="round" aria-hidden="true">
<path d="M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2"/></svg>
<h1>Open the address printed in your terminal</h1>
<p><code>harness-scorecard serve</code> prints an address with <code>?token=</code> in it. The token lets this browser in, and keeps
other people and programs out. It changes each time the server starts, so a bookmark or an old tab will not do.</p>
<h2>Lost the address?</h2>
<p>Stop the server with Ctrl+C and run <code>harness-scorecard serve</code> again. Your history and your choices are kept.</p>
</main>
</html>
`;
