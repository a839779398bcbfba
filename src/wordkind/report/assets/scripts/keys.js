// A group of words or cells is one stop for Tab, and the arrow keys move inside it.

const ITEMS = "[data-word], [data-class], [data-item]";
const FOCUSABLE = "button, input, select, a, [tabindex]";

export function rove(group) {
  const items = () => [...group.querySelectorAll(ITEMS)];
  const settle = (chosen) => {
    for (const item of items()) item.setAttribute("tabindex", item === chosen ? 0 : -1);
  };
  settle(items()[0]);
  group.onkeydown = (event) => {
    if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    const all = items();
    const at = all.indexOf(event.target);
    const forward = group.dir === "rtl" ? -1 : 1;
    const down = Number(group.dataset.columns ?? 1);
    const next = {
      ArrowRight: at + forward,
      ArrowLeft: at - forward,
      ArrowDown: at + down,
      ArrowUp: at - down,
      Home: 0,
      End: all.length - 1,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    if (!all[next]) return;
    settle(all[next]);
    all[next].focus();
  };
  return group;
}

/** Let Enter and Space press the parts of a figure, as they do a button. */
export function pressByKey(event) {
  if (event.target.matches("svg [role=button]") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
}

/** Redraw a region, and give the focus to whatever then stands where it was. */
export function keepingFocus(region, redraw) {
  const active = document.activeElement;
  const at = [...region.querySelectorAll(FOCUSABLE)].indexOf(active);
  redraw();
  if (at < 0 || active.isConnected) return;
  const heir = region.querySelectorAll(FOCUSABLE)[at] ?? region;
  heir.focus({ preventScroll: true });
  if (heir.type === "text" && active.type === "text") {
    heir.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}
