import assert from "node:assert/strict";
import { test } from "node:test";

import { jsonLines, link } from "../harness/command.js";

const find = ({ mentions }, words) => mentions.find(({ text }) => text === words);
const STORY = "Siemens opened a factory last year. The company said that it would hire more workers.";

test("a nominal takes its antecedent's link and cluster, and only when asked for", () => {
  const [document] = link(STORY, "--kinds", "name,nominal");
  const [name, nominal] = ["Siemens", "company"].map((words) => find(document, words));
  assert.deepEqual([nominal.kind, nominal.title, nominal.type, nominal.cluster], ["nominal", "Siemens", "ORG", name.cluster]);
  assert.ok(nominal.confidence > 0 && nominal.confidence < name.confidence);
  assert.ok(link(STORY)[0].mentions.every(({ kind }) => kind !== "nominal"));
});

test("a given noun refers back only if it is definite", () => {
  const given = (text) => {
    const start = text.indexOf("company");
    return link(jsonLines([{ text, mentions: [{ start, end: start + 7 }] }]), "--jsonl", "--given")[0].mentions[0];
  };
  assert.equal(given(STORY).title, "Siemens");
  assert.equal(given("Siemens is a company that makes trains.").kind, "concept");
});

test("across documents, people without an article join by their full names and not by their surname", () => {
  const story = (name) => ({ text: `The choir hired Ms. ${name} Osquith on Monday. Osquith said that she was glad.` });
  const documents = link(jsonLines(["Tavrelle", "Ysolde", "Tavrelle"].map(story)), "--jsonl", "--cluster", "--kinds", "name");
  const [first, other, again] = documents.map((document) => find(document, "Osquith").cluster);
  assert.equal(first, again);
  assert.notEqual(first, other);
});

test("given nouns are all nominals where the caller gives nominals", () => {
  const text = "Siemens opened a factory in Leeds. The company hired a manager, and the manager met the mayor. " +
    "The mayor thanked the company. The workers told the manager that the factory was cold, and the workers left.";
  const spans = [...text.matchAll(/Siemens|Leeds|factory|company|manager|mayor|workers/g)];
  const mentions = spans.map(({ 0: words, index }) => ({ start: index, end: index + words.length }));
  const [document] = link(jsonLines([{ text, mentions }]), "--jsonl", "--given");
  assert.ok(document.mentions.every(({ text, kind }) => kind === (/^[A-Z]/.test(text) ? "name" : "nominal")));
  assert.equal(find(document, "company").title, "Siemens");
  assert.equal(new Set(document.mentions.filter(({ text }) => text === "mayor").map(({ cluster }) => cluster)).size, 1);
});
