/** What is true only of a page that `hqwidgets serve` sent, and not of a widget in a notebook. */
export const isServed = () => document.documentElement.classList.contains("hq-page");
export const seatKey = () => new URLSearchParams(location.search).get("key") ?? "";
