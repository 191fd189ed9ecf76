// The report's style sheet, for a screen and for paper.

export const STYLE = `
body { max-width: 960px; margin: 0 auto; padding: 32px 20px; color: #1a2433; background: #fff;
  font: 14px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 16px; color: #0b62a4 }
h2 { margin: 32px 0 4px; font-size: 18px }
h3 { margin: 16px 0 6px; font-size: 14px }
h2, h3, h2 + p { break-after: avoid }
p { margin: 4px 0 12px }
.verdict { margin: 10px 0 18px; font-size: 24px; font-weight: 600; line-height: 1.3 }
.muted, dt, thead { color: #566275 }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 10px; font-size: 12px }
dl div { padding: 10px 14px; border: 1px solid #e0e5ec; border-radius: 8px }
dd { margin: 0 }
dt + dd { font-size: 24px; font-weight: 600 }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr)); gap: 0 24px; align-items: start }
.driver { display: flex; flex-wrap: wrap; gap: 0 24px }
.driver > * { flex: 1 1 220px }
.driver > :last-child { flex-basis: 440px }
svg { width: 100%; max-width: 480px; height: auto }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; overflow-wrap: break-word }
th, td { padding: 4px 8px; border-bottom: 1px solid #e0e5ec; font-weight: 400; text-align: right }
tr > :first-child, .prose tr > :last-child { text-align: left }
td { white-space: nowrap }
.prose td:last-child { white-space: normal }
tbody th { min-width: 4em; overflow-wrap: anywhere }
tr, dl, .pair, .driver, .whole { break-inside: avoid }
@page { margin: 16mm }
@media print { body { padding: 0 } table { font-size: 11px } }
`;
