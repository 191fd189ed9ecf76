// The defaults on simulated exports of a business whose truth is known. tests/slow/ runs many more.

import { testExports } from "./suite.js";

testExports(60);
