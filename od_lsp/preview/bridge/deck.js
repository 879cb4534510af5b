// Pages through a deck: ours by its address, and others by scrolling or by their own keys.

const CAROUSEL =
  "[class*=carousel], [class*=slider], [class*=swiper], [class*=splide], [class*=glide]";

const slides = () =>
  [...document.querySelectorAll(".deck-stage > .slide, section.slide")].filter(
    (slide) => !slide.closest(CAROUSEL),
  );

/** @param {Element} slide */
const isMarkedActive = (slide) => slide.matches(".active, .is-active, .current");

function slideIndex() {
  const all = slides();
  const marked = all.findIndex(isMarkedActive);
  if (marked >= 0) return marked;
  const distances = all.map((slide) => {
    const { x, y, width, height } = slide.getBoundingClientRect();
    return width
      ? Math.hypot(x + (width - innerWidth) / 2, y + (height - innerHeight) / 2)
      : Infinity;
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {number} index */
function goToSlide(index) {
  const all = slides();
  if (!all[index] || index === slideIndex()) return;
  if (document.querySelector("script[data-deck-frame]")) {
    history.replaceState(history.state, "", `${location.href.split("#")[0]}#${index + 1}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
    return;
  }
  for (let from = -1; slideIndex() !== index && slideIndex() !== from;) {
    from = slideIndex();
    const key = index > from ? "ArrowRight" : "ArrowLeft";
    const press = { key, code: key, bubbles: true, cancelable: true };
    document.body.dispatchEvent(new KeyboardEvent("keydown", press));
    if (Math.abs(index - slideIndex()) > Math.abs(index - from)) break;
  }
  if (slideIndex() !== index) all[index].scrollIntoView({ behavior: "instant", inline: "start" });
}
