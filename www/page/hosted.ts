// The page's script: the element, in the browser's language.

import "../element.js";

document.querySelector("propensity-app")?.setAttribute("lang", navigator.language);
