// Firefox 115, the last for older systems, does not turn `ariaPressed` and its like into the attributes that styles use.

for (const name of ["Busy", "Current", "Disabled", "Invalid", "Label", "Live", "Pressed", "ValueText"]) {
  if (`aria${name}` in Element.prototype) continue;
  Object.defineProperty(Element.prototype, `aria${name}`, {
    set(value) {
      if (value === null) this.removeAttribute(`aria-${name}`);
      else this.setAttribute(`aria-${name}`, value);
    },
  });
}
