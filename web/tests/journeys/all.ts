import "./addresses.js";
import "./drawing.js";
import "./headers.js";
import "./paging.js";
import "./pasting.js";
import "./playing.js";
import "./printing.js";
import "./touring.js";
