import { testVectors } from "../../../tools/vector-tests.js";
import { profiles } from "../src/operations.js";

testVectors(profiles);
