import { readdirSync, readFileSync } from "node:fs";

const dataUrl = (path: string): URL => new URL(`./data/${path}`, import.meta.url);

export const readData = (path: string): string => readFileSync(dataUrl(path), "utf8");

export const listData = (folder: string): string[] => readdirSync(dataUrl(folder)).sort();
