import { RandomState } from "seedpath/random";

/**
 * The rows that scikit-learn's `train_test_split(rows, test_size=testShare, random_state=seed)` gives, in its order.
 * It does not stratify.
 */
export function trainTestSplit<Row>(rows: Row[], testShare: number, seed: number): { train: Row[]; test: Row[] } {
  const testCount = Math.ceil(testShare * rows.length);
  if (!(testCount > 0 && testCount < rows.length)) {
    throw new RangeError(`A test share of ${testShare} of ${rows.length} rows leaves one side empty.`);
  }
  const shuffled = new RandomState(seed).permutation(rows);
  return { train: shuffled.slice(testCount), test: shuffled.slice(0, testCount) };
}
