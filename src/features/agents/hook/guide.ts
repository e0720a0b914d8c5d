/** Printed on demand, so it costs no tokens until an agent needs it. Keep it under 500 tokens. */
export const GUIDE = `Add one item for each target: each file, service or question. Use --after ID for order.
Give each the proof that fits:
- A command can check it: todo item add "TEXT" --expect "npm test"
  Run exactly that, in this project: todo-run --item ID -- npm test
- A file says it: --verify evidence, then todo item cite ID --source FILE --quote "WORDS"
  For a web page, save a copy in the project and add --url ADDRESS.
- It follows from proven items: --verify analysis, then todo item done ID --result "TEXT" --from ID...
Then: todo item done ID. It is refused without the proof.
Keep a partial result: todo item edit ID --result "TEXT"
If stuck, say who must do what: todo item block ID --reason "Ops must issue a staging key". Go on with the other items.
Before you repeat a write, read what was done: todo task ledger. A run that never ended may have done its work: inspect, do not replay.
Retry a failed read at most twice. After three failed runs of an item, block it or change course.
Only the person extends the work: task allow, revise, hold, close --force, and adding time.
The hub, docs/status.md, says where the work stands. To hand off, bring the items and the task's note up to date, then run: todo handoff. Do not edit the hub by hand.`;
