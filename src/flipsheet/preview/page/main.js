// The preview's start. The editor has its own.

import { Page } from "./page.js";

new Page().start();
