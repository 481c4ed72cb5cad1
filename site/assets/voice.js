// Reads new narration aloud, and takes speech for the command line. Each says first where the words would go.

const [aloud, speak, note, line] = ["aloud", "speak", "voice", "line"].map((id) => document.getElementById(id));
const LONGEST_RECORDING_MS = 60000;
const LISTENING = "Listening.";
const CANNOT_HEAR = "This browser cannot take speech. Your keyboard’s microphone may.";
const language = navigator.language;

const say = (text) => (note.textContent = text);
const isOn = (button) => button.ariaPressed === "true";
const isHosted = (button) => "hosted" in button.dataset;
const numberOf = (card) => Number(card.id.replace("action", ""));
const publicCards = () => [...document.querySelectorAll("#feed .card[id]")].filter((card) => numberOf(card) > 0);

// The first press only warns, and the second agrees.
function hasAgreed(button, warning) {
  if ("warned" in button.dataset) return true;
  button.dataset.warned = "";
  say(`${warning} Press again to go on.`);
  return false;
}

// Reading aloud

let lastRead = 0;
// The host's readings. A context that a press has started may play at any later time, which Safari denies an element.
let sound;
let readings = Promise.resolve();

function voice() {
  const voices = speechSynthesis.getVoices().filter((each) => each.lang.startsWith("en"));
  return voices.find((each) => each.localService) ?? voices[0];
}

function narrationOn(card) {
  const parts = card.querySelectorAll(card.classList.contains("narration") ? ".words p:not(:has(b))" : ".told");
  return [...parts].map((each) => each.textContent).join(" ");
}

// A tunnel's error page is nothing to read out on the game screen.
const wordsOf = (reply) => (reply?.headers.has("x-kodranni") ? reply.text() : "The host could not be reached.");

async function play(number, context) {
  if (context !== sound) return;
  const reply = await fetch(`voice/${number}.mp3`);
  if (!reply.ok) return say(await wordsOf(reply));
  const source = new AudioBufferSourceNode(context, { buffer: await context.decodeAudioData(await reply.arrayBuffer()) });
  source.connect(context.destination);
  source.start();
  await new Promise((resolve) => source.addEventListener("ended", resolve));
}

function read(card) {
  if (isHosted(aloud)) {
    const context = sound;
    const fail = () => context === sound && say("The host’s speech service could not read that card.");
    readings = readings.then(() => play(numberOf(card), context)).catch(fail);
    return;
  }
  // Chrome's online voices break off after a quarter of a minute.
  for (const sentence of narrationOn(card).match(/\S.*?(?:[.!?…](?=\s)|$)/gs)) {
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(sentence), { voice: voice() }));
  }
}

function readWhatIsNew() {
  const fresh = publicCards().filter((card) => numberOf(card) > lastRead).reverse();
  lastRead = Math.max(lastRead, ...fresh.map(numberOf));
  // A page that was asleep does not read out all that it missed.
  if (isOn(aloud)) fresh.filter(narrationOn).slice(-3).forEach(read);
}

function mayRead() {
  if (isHosted(aloud)) return true;
  if (!window.speechSynthesis || !voice()) return void say("This browser has no voice to read with.");
  return voice().localService || hasAgreed(aloud, "This browser’s voices are online, so it would send the text to its maker.");
}

aloud.addEventListener("click", () => {
  if (!isOn(aloud) && !mayRead()) return;
  aloud.ariaPressed = String(!isOn(aloud));
  say(isOn(aloud) && isHosted(aloud) ? "Narration is read by the host’s speech service." : "");
  window.speechSynthesis?.cancel();
  sound?.close();
  sound = isOn(aloud) && isHosted(aloud) ? new AudioContext() : undefined;
  readings = Promise.resolve();
  const latest = publicCards().find(narrationOn);
  if (isOn(aloud) && latest) read(latest);
});

document.addEventListener("redrawn", readWhatIsNew);
// Some browsers list their voices only after they have first been asked.
window.speechSynthesis?.getVoices();
readWhatIsNew();

// Taking speech

const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
let stop;

function listening(how) {
  stop = how;
  speak.ariaPressed = String(Boolean(how));
}

// It is left in the box, to be checked before it is sent.
function heard(words) {
  line.value = [line.value, words].filter(Boolean).join(" ");
  say("");
  line.focus();
}

async function record() {
  if (!window.MediaRecorder) return say(CANNOT_HEAR);
  if (!hasAgreed(speak, "Your speech would be sent to the host’s speech service.")) return;
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const limit = setTimeout(() => recorder.stop(), LONGEST_RECORDING_MS);
  const parts = [];
  recorder.addEventListener("dataavailable", ({ data }) => parts.push(data));
  recorder.addEventListener("stop", async () => {
    clearTimeout(limit);
    listening(null);
    stream.getTracks().forEach((track) => track.stop());
    say("Turning it into text.");
    const body = new FormData();
    body.set("csrf", line.form.elements.csrf.value);
    body.set("speech", new Blob(parts, { type: parts[0]?.type }));
    const reply = await fetch("voice/hear", { method: "POST", body }).catch(() => null);
    (reply?.ok ? heard : say)(await wordsOf(reply));
  });
  // Of a recording that Safari makes in one piece, Whisper hears only the start.
  recorder.start(1000);
  listening(() => recorder.stop());
  say("Recording. Press again when you have finished.");
}

async function recognise() {
  if (!Recognition) return say(CANNOT_HEAR);
  // Some of Android's embedded browsers crash at this question.
  const canAsk = Recognition.available && !navigator.userAgent.includes("Android");
  const isLocal = canAsk && (await Recognition.available({ langs: [language], processLocally: true })) === "available";
  if (!isLocal && !hasAgreed(speak, "This browser may send your speech to its maker, to be turned into text.")) return;
  const recognition = Object.assign(new Recognition(), { lang: language, processLocally: Boolean(isLocal) });
  recognition.addEventListener("result", ({ results }) => heard(results[0][0].transcript));
  recognition.addEventListener("error", ({ error }) => say(`Nothing was taken down: ${error.replaceAll("-", " ")}.`));
  recognition.addEventListener("end", () => {
    listening(null);
    if (note.textContent === LISTENING) say("Nothing was heard.");
  });
  recognition.start();
  listening(() => recognition.stop());
  say(LISTENING);
}

speak.addEventListener("click", () => {
  if (stop) return stop();
  if (!isSecureContext) return say("A browser takes speech only over HTTPS. Your keyboard’s microphone works anywhere.");
  (isHosted(speak) ? record() : recognise()).catch(() => say("The microphone could not be used."));
});
