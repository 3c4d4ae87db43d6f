import { clearProgress, formatTable, print, printable } from "../terminal.js";
import { describePlace, type Place } from "./place.js";

export const TERMINAL_ROWS = 40;

export interface Listing {
  add(label: string, place: Place, detail: string): void;
  end(): void;
}

export function placeCells({ task_id, rep_index, path }: Place): string[] {
  return [printable(task_id), String(rep_index ?? "constant"), printable(path)];
}

/** Findings about seeds. A pipe gets each as a line when it is found; a terminal gets a table of the first ones. */
export function startListing(labelHeading: string, detailHeading: string): Listing {
  const rows: string[][] = [];
  let count = 0;
  return {
    add(label, place, detail) {
      if (!process.stdout.isTTY) print(`${label}: ${describePlace(place)}: ${printable(detail)}`);
      else if (++count <= TERMINAL_ROWS) rows.push([label, ...placeCells(place), printable(detail)]);
    },
    end() {
      clearProgress();
      if (count > 0) print(formatTable([labelHeading, "Task", "Repetition", "Path", detailHeading], rows));
      if (count > rows.length)
        print(`and ${count - rows.length} more. Send the output to a file or a pipe to see all.`);
    },
  };
}
