// Random playthroughs of a compiled ink story: node ink_random.js STORY.json RUNS
// Prints how many choices were made.
"use strict";
const fs = require("fs");
const { Story } = require("inkjs");

const [file, runs] = process.argv.slice(2);
const story = new Story(fs.readFileSync(file, "utf8").replace(/^\uFEFF/, ""));
let seed = 1;
let choices = 0;
for (let run = 0; run < Number(runs); run++) {
  story.ResetState();
  for (;;) {
    while (story.canContinue) story.Continue();
    const count = story.currentChoices.length;
    if (!count) break;
    seed = (seed * 48271) % 2147483647;
    story.ChooseChoiceIndex(seed % count);
    choices++;
  }
}
console.log(choices);
