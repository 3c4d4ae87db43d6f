import process from "node:process";
import { text } from "node:stream/consumers";
import { answerAll } from "./answer-all.js";

process.stdout.write(await answerAll(await text(process.stdin)));
