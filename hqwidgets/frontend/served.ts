/** Whether this is the table's own page, and not a widget in a notebook. */
export const isServed = () => document.documentElement.classList.contains("hq-page");

/** Whether it is a published site, whose engine runs in this browser. */
export const isSite = () => "site" in document.body.dataset;

/** Whether `hqwidgets serve` is behind the page, be it the table's own or a notebook through Voila. */
export const hasServer = () => (isServed() && !isSite()) || "hqwidgetsKernel" in document.body.dataset;

export const seatKey = () => new URLSearchParams(location.search).get("key") ?? "";

/** Whether the campaign is the sample, which `hqwidgets serve` opens when it is given no other. */
export const isSample = () => isServed() && "sample" in document.body.dataset;
