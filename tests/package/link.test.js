import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PACKAGE } from "../harness/paths.js";
import { createLinker, DEFAULT_THRESHOLD, linkerFor, mentionOf, rejects, titles } from "./support.js";

const NEWS = "Barack Obama flew to Berlin to talk about inflation. Obama then left Germany.";

for (const worker of [true, false]) {
  describe(worker ? "in a worker" : "on the calling thread", () => {
    let linker;
    before(async () => (linker = await createLinker({ worker })));
    after(() => linker.dispose());

    test("a mention is a plain object with the documented fields", async () => {
      const result = await linker.link(NEWS);
      const { confidence, scope, cluster, ...berlin } = mentionOf(result, "Berlin");
      assert.equal(result.lang, "en");
      assert.deepEqual(berlin, {
        ...{ start: 21, end: 27, text: "Berlin", kind: "name", type: "GPE" },
        ...{ title: "Berlin", url: "https://en.wikipedia.org/wiki/Berlin", qid: "Q64" },
      });
      assert.ok(confidence >= DEFAULT_THRESHOLD && confidence <= 1);
      assert.match(scope, /^(local|intermediate|global)$/);
      assert.notEqual(cluster, mentionOf(result, "Obama").cluster);
      assert.equal(mentionOf(result, "Obama").cluster, mentionOf(result, "Barack Obama").cluster);
      assert.deepEqual(JSON.parse(JSON.stringify(result)), result);
    });

    test("offsets are UTF-16 units, past emoji and lone surrogates", async () => {
      for (const lead of ["🚲🚲", "\ud83d \udc00\ud83d", "\ufeffé中!"]) {
        const { start, end, title } = mentionOf(await linker.link(`${lead} Off to Copenhagen`), "Copenhagen");
        assert.deepEqual([start, end, title], [12, 22, "Copenhagen"]);
      }
    });

    test("given spans come back in their order, overlapping or not", async () => {
      const spans = [
        { start: 18, end: 25 },
        { start: 10, end: 25, note: () => "is ignored" },
      ];
      const result = await linker.link("🏦 At the Bank of England", { spans, threshold: 1 });
      assert.deepEqual(
        result.mentions.map(({ text }) => text),
        ["England", "Bank of England"],
      );
      assert.equal(result.mentions[1].title, "Bank of England");
    });

    test("kinds and threshold choose the mentions", async () => {
      const kinds = async (options) => [
        ...new Set((await linker.link(NEWS, options)).mentions.map(({ kind }) => kind)),
      ];
      assert.deepEqual(await kinds({ kinds: ["concept"], threshold: 0 }), ["concept"]);
      assert.deepEqual(await kinds({ kinds: ["name"] }), ["name"]);
      const { confidence } = mentionOf(await linker.link(NEWS), "Berlin");
      const { title, url, qid } = mentionOf(await linker.link(NEWS, { threshold: (confidence + 1) / 2 }), "Berlin");
      assert.deepEqual([title, url, qid], [null, null, null]);
    });

    test("a pin takes another candidate, or no link", async () => {
      const text = "🛫 We landed in Georgia.";
      const { start, end, candidates } = mentionOf(await linker.link(text, { candidates: 2 }), "Georgia");
      assert.equal(candidates.length, 2);
      assert.ok(candidates[0].probability >= candidates[1].probability);
      assert.match(candidates[0].description, /country|state/i);
      for (const title of [candidates[1].title, null]) {
        assert.equal(mentionOf(await linker.link(text, { pins: [{ start, end, title }] }), "Georgia").title, title);
      }
    });

    test("an explanation points at other mentions", async () => {
      const result = await linker.link(`🎤 ${NEWS}`, { explain: true, threshold: 0 });
      const { query, contributions, attended } = mentionOf(result, "Berlin").explanation;
      assert.match(query, /berlin/i);
      assert.ok(contributions.some(({ feature, value }) => feature && value !== 0));
      assert.ok(attended.some(({ start, end }) => `🎤 ${NEWS}`.slice(start, end) === "Germany"));
    });

    test("calls made together each get their own answer", async () => {
      const cities = ["Oslo", "Madrid", "Nairobi", "Tokyo"];
      const signal = (index) => (index % 2 ? new AbortController().signal : undefined);
      const calls = cities.map((city, index) =>
        linker.link(`She lives in ${city}.`, { kinds: ["name"], signal: signal(index) }),
      );
      assert.deepEqual((await Promise.all(calls)).flatMap(titles), cities);
    });

    test("linkAll gives cluster ids that hold across the texts", async () => {
      const texts = [
        "Orsolind Vantrigg moved to Lisbon.",
        "",
        "🎉 In Madrid we met Orsolind Vantrigg, who misses Lisbon.",
      ];
      const [first, empty, last] = await linker.linkAll(texts);
      assert.deepEqual(empty.mentions, []);
      assert.equal(mentionOf(first, "Orsolind Vantrigg").title, null);
      for (const name of ["Orsolind Vantrigg", "Lisbon"])
        assert.equal(mentionOf(first, name).cluster, mentionOf(last, name).cluster);
      assert.ok(first.mentions.every(({ cluster }) => cluster !== mentionOf(last, "Madrid").cluster));
      assert.deepEqual(await linker.linkAll([]), []);
    });

    test("an aborted call rejects with the reason, and the next one works", async () => {
      const controller = new AbortController();
      const call = linker.link(NEWS, { signal: controller.signal });
      controller.abort(new Error("typed on"));
      await assert.rejects(call, /typed on/);
      await assert.rejects(linker.link(NEWS, { signal: controller.signal }), /typed on/);
      assert.ok(titles(await linker.link(NEWS)).includes("Berlin"));
    });

    test("loading reports its progress, and can be aborted", async (t) => {
      const reports = [];
      await linkerFor(t, { worker, onProgress: (progress) => reports.push(progress) });
      assert.ok(reports.length > 1);
      assert.ok(
        reports.every(
          ({ loaded, total }, index) => total === reports[0].total && loaded > (reports[index - 1]?.loaded ?? 0),
        ),
      );
      assert.equal(reports.at(-1).loaded, reports[0].total);

      const controller = new AbortController();
      const loading = createLinker({ worker, signal: controller.signal, onProgress: () => controller.abort() });
      await assert.rejects(loading, { name: "AbortError" });
    });

    test("dispose rejects pending and later calls", async () => {
      const { link, dispose } = await createLinker({ worker });
      const pending = link(NEWS, { signal: new AbortController().signal });
      dispose();
      dispose();
      await rejects(pending, "disposed", /disposed/);
      await rejects(link(NEWS), "disposed", /disposed/);
    });
  });
}

test("a bundle is named, or given by path or URL", async (t) => {
  const folder = join(PACKAGE, "bundles/lite");
  for (const bundle of ["full", folder, pathToFileURL(folder), join(folder, "manifest.json")]) {
    assert.ok(titles(await (await linkerFor(t, { bundle })).link(NEWS)).includes("Berlin"));
  }
});

test("own entities come as a list, as JSON or as CSV", async (t) => {
  const list = [{ name: "Brindlewick Labs", url: "/about", aliases: ["BWL"], type: "ORG" }];
  const sheet = "\ufeffName;URL;Aliases;Type\r\n;;;\r\nBrindlewick Labs;/about;BWL;org\r\n";
  for (const entities of [list, `\ufeff${JSON.stringify(list)}`, sheet]) {
    const result = await (await linkerFor(t, { entities })).link("BWL hired staff from IBM.");
    const { title, url, qid, type } = mentionOf(result, "BWL");
    assert.deepEqual({ title, url, qid, type }, { title: "Brindlewick Labs", url: "/about", qid: null, type: "ORG" });
    assert.equal(mentionOf(result, "IBM").title, "IBM");
  }
});

test("a blocked article is neither linked nor offered", async (t) => {
  const result = await (await linkerFor(t, { blocked: ["Berlin"] })).link(NEWS, { candidates: 10 });
  assert.ok(titles(result).includes("Germany"));
  assert.ok(
    !result.mentions.flatMap((mention) => [mention, ...mention.candidates]).some(({ title }) => title === "Berlin"),
  );
});

test("a language is linked only when it is loaded", async (t) => {
  const spanish = "El presidente de Alemania viajó ayer a Londres para hablar con los ministros.";
  assert.deepEqual(await (await linkerFor(t)).link(spanish), { lang: "es", mentions: [] });

  const linker = await linkerFor(t, { languages: ["en", "es", "zh"] });
  const { title, localTitle } = mentionOf(await linker.link(spanish), "Alemania");
  assert.deepEqual([title, localTitle], ["Germany", "Alemania"]);
  const chinese = await linker.link("她从法国飞到加拿大开会");
  assert.deepEqual([chinese.lang, mentionOf(chinese, "加拿大").title], ["zh", "Canada"]);

  assert.equal((await linker.link("Madrid")).lang, "en");
  assert.equal((await (await linkerFor(t, { languages: ["es"] })).link("Madrid")).lang, "es");

  const [english, translated] = await linker.linkAll([NEWS, spanish]);
  assert.equal(mentionOf(english, "Germany").cluster, mentionOf(translated, "Alemania").cluster);
  assert.ok(!("localTitle" in mentionOf(english, "Germany")));
});
