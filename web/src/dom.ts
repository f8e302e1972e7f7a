/** The element with an id, which must be of this kind. */
export function byId<E extends Element>(id: string, kind: new () => E): E {
  return within(document, `#${id}`, kind);
}

export function within<E extends Element>(
  root: ParentNode,
  selector: string,
  kind: new () => E,
): E {
  const found = root.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${selector}`);
}

export const element = (id: string) => byId(id, HTMLElement);
export const button = (id: string) => byId(id, HTMLButtonElement);
export const input = (id: string) => byId(id, HTMLInputElement);
export const select = (id: string) => byId(id, HTMLSelectElement);

/** A new element. Text stays text. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = "",
  ...children: (Node | string)[]
) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const number = (value: number) => value.toLocaleString("en");
