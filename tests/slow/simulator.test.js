// The defaults on 500 simulated exports of a business whose truth is known.

import { testExports } from "../simulator/suite.js";

testExports(500);
