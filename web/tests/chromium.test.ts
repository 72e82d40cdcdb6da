import "./journeys/all.js";
import { walkAll } from "./support.js";

walkAll("chromium");
