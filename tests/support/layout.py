"""Measures what a person can see on the screen."""

import os

SCREENS = {
    "small phone": (360, 560),
    "phone": (390, 720),
    "phone on its side": (844, 340),
    "laptop": (1280, 800),
}
TELEVISION = (1920, 1080)
_FAULTS = """elements => elements.flatMap((element) => {
  const name = `<${element.tagName.toLowerCase()}> "${element.textContent.trim().slice(0, 40)}"`;
  const box = element.getBoundingClientRect();
  if (box.width === 0 || box.height === 0) return `${name} is not drawn`;
  const isOutside = (frame) => box.left < frame.left - 1 || box.right > frame.right + 1
    || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
  if (isOutside({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }))
    return `${name} runs off the screen`;
  for (let frame = element; frame !== document.body; frame = frame.parentElement) {
    const { overflowX, overflowY, position } = getComputedStyle(frame);
    const clips = overflowX !== "visible" || overflowY !== "visible";
    if (frame !== element && clips && isOutside(frame.getBoundingClientRect()))
      return `${name} is cut off by ${frame.id || frame.getAttribute("class")}`;
    if (position === "fixed") break;
  }
  // Pieces on a map may overlap each other, so there it is enough that the map is on top.
  const surface = element.ownerSVGElement ?? element;
  for (const [across, down] of [[0.5, 0.5], [0.2, 0.2], [0.8, 0.2], [0.2, 0.8], [0.8, 0.8]]) {
    const top = document
      .elementsFromPoint(box.left + across * box.width, box.top + down * box.height)
      .find((each) => !each.matches(".tap-shield"));
    if (!surface.contains(top) && !top.contains(surface))
      return `${name} is covered by ${top.outerHTML.slice(0, 80)}`;
  }
  return [];
})"""
_SETTLED = """() => Promise.allSettled(document.getAnimations()
  .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
  .map((each) => each.finished))"""


def device(size):
    """What `new_page` takes. Anything narrower than a laptop is touched."""
    width, height = size
    is_phone = width < SCREENS["laptop"][0]
    return {
        "viewport": {"width": width, "height": height},
        "has_touch": is_phone,
        "is_mobile": is_phone,
    }


def resize(page, size):
    """A page hears of its new size only as it draws its next frame."""
    page.set_viewport_size(device(size)["viewport"])
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def out_of_view(page, *selectors):
    """A sentence for each element that is missing, needs scrolling to, is cut off or is covered."""
    page.evaluate(_SETTLED)
    faults = []
    for selector in selectors:
        found = page.locator(selector)
        faults += found.evaluate_all(_FAULTS) if found.count() else [f"{selector} is missing"]
    return faults


def keep_screenshot(page, name):
    """Set SCREENSHOTS to a folder to keep the pictures."""
    if folder := os.environ.get("SCREENSHOTS"):
        size = page.viewport_size
        page.screenshot(path=f"{folder}/{name}-{size['width']}x{size['height']}.png")


def open_panel(page, title):
    tab = page.locator(f'#tabs [data-tab="{title}"]')
    if tab.get_attribute("aria-expanded") == "false":
        tab.click()
    return page.get_by_role("region", name=title, exact=True)
