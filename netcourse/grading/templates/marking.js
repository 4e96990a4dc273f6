const { class: className, marker } = document.body.dataset;
const answers = [...document.querySelectorAll("article")];
const times = new Map();
let current = answers[0];

const inputsOf = (answer) => [...answer.querySelectorAll("input")];
const commentOf = (answer) => answer.querySelector("textarea");
const isMarked = (answer) => inputsOf(answer).every((input) => input.value && input.validity.valid);
// With the version in the key, a mark never passes to a rewritten answer.
const keyOf = (answer) => ["netcourse", marker, answer.dataset.token, answer.dataset.version].join("/");
const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    document.getElementById("warning").hidden = false;
  }
}

function restore(answer) {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(keyOf(answer))));
  inputsOf(answer).forEach((input, at) => (input.value = kept?.points[at] ?? ""));
  commentOf(answer).value = kept?.comment ?? JSON.parse(answer.dataset.comment);
  times.set(answer, kept?.time ?? 0);
  showMark(answer);
}

function keep(answer) {
  times.set(answer, Date.now());
  const points = inputsOf(answer).map((input) => input.value);
  const kept = { points, comment: commentOf(answer).value, time: times.get(answer) };
  withStorage((storage) => storage.setItem(keyOf(answer), JSON.stringify(kept)));
  showMark(answer);
  showProgress();
}

function showMark(answer) {
  const total = (field) => sum(inputsOf(answer).map((input) => input[field]));
  answer.classList.toggle("marked", isMarked(answer));
  answer.querySelector("output").value = isMarked(answer) ? `${total("value")} of ${total("max")}` : "Not marked yet";
}

function showProgress() {
  document.getElementById("progress").textContent = `${answers.filter(isMarked).length} of ${answers.length} marked`;
}

// Each line of a comment on this question can be used again, in the order of first use.
function offerComments(answer) {
  const others = [...answer.parentElement.querySelectorAll("textarea")];
  const lines = new Set(others.flatMap((other) => other.value.split("\n")).filter((line) => line.trim()));
  const buttons = [...lines].map((line, at) => {
    const button = Object.assign(document.createElement("button"), { type: "button", title: line });
    button.textContent = `${at + 1}. ${line}`;
    button.onclick = () => {
      commentOf(answer).value = [commentOf(answer).value, line].filter(Boolean).join("\n");
      keep(answer);
    };
    return button;
  });
  current.querySelector(".reused").replaceChildren();
  answer.querySelector(".reused").replaceChildren(...(commentOf(answer).disabled ? [] : buttons));
  current = answer;
}

function go(answer) {
  answer?.focus({ preventScroll: true });
  answer?.scrollIntoView();
}

function give(valueOf) {
  inputsOf(current).forEach((input, at) => (input.value = valueOf(input, at)));
  keep(current);
}

function cycle(input) {
  const [value, most] = [Number(input.value), Number(input.max)];
  return value === 0 ? most : value === most ? most / 2 : 0;
}

const keys = {
  f: () => give((input) => input.max),
  c: () => commentOf(current).focus(),
  j: () => go(answers[answers.indexOf(current) + 1]),
  k: () => go(answers[answers.indexOf(current) - 1]),
  n: () => go([...answers.slice(answers.indexOf(current) + 1), ...answers].find((answer) => !isMarked(answer))),
};

function onDigit(digit, withShift) {
  if (withShift) current.querySelectorAll(".reused button")[digit - 1]?.click();
  else if (digit === 0) give(() => 0);
  else if (digit <= inputsOf(current).length) give((input, at) => (at === digit - 1 ? cycle(input) : input.value || 0));
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return current.focus({ preventScroll: true });
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea")) return;
  const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/);
  if (digit) onDigit(Number(digit[1]), event.shiftKey);
  else if (Object.hasOwn(keys, event.key)) keys[event.key]();
  else return;
  event.preventDefault();
});

document.getElementById("save").onclick = () => {
  const marks = answers.filter(isMarked).map((answer) => ({
    token: answer.dataset.token,
    version: answer.dataset.version,
    points: inputsOf(answer).map((input) => Number(input.value)),
    comment: commentOf(answer).value,
    comment_before: JSON.parse(answer.dataset.comment),
    time: times.get(answer),
  }));
  const left = answers.length - marks.length;
  if (left && !confirm(`Not marked yet, and so not in the file: ${left}. Save the others?`)) return;
  const file = new Blob([JSON.stringify({ class: className, marker, marks }, null, 1)], { type: "application/json" });
  const link = { href: URL.createObjectURL(file), download: `${className}-${marker}.json` };
  Object.assign(document.createElement("a"), link).click();
};

for (const answer of answers) {
  restore(answer);
  answer.addEventListener("input", () => keep(answer));
  answer.addEventListener("submit", (event) => event.preventDefault());
  answer.addEventListener("focusin", (event) => event.target.matches("button") || offerComments(answer));
}
// Another tab may have the same page open.
addEventListener("storage", (event) => {
  answers.filter((answer) => keyOf(answer) === event.key).forEach(restore);
  showProgress();
});
showProgress();
const next = answers.find((answer) => !isMarked(answer));
if (next && next !== answers[0]) go(next);
else current.focus({ preventScroll: true });
