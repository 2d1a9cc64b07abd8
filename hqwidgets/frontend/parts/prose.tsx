/** Markdown that Python has rendered, with raw HTML turned off. */
export function Prose({ html, class: more = "" }: { html?: string; class?: string }) {
  return html ? <div class={`taught ${more}`} dir="auto" dangerouslySetInnerHTML={{ __html: html }} /> : null;
}
