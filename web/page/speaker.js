// Plays the game's 16-bit samples. A browser allows sound only after a gesture.
const LEAD = 0.03; // seconds before a hum starts, so that its next piece is in time

export function openSpeaker() {
  let audio;
  const ends = new Map();

  function wake() {
    if (!window.AudioContext || navigator.userActivation?.isActive === false) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  }
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) addEventListener(type, wake, true);

  function start(data, rate, volume, when) {
    const samples = new Int16Array(data.toJs().buffer);
    const buffer = audio.createBuffer(1, samples.length, rate);
    const wave = buffer.getChannelData(0);
    for (let at = 0; at < samples.length; at++) wave[at] = (samples[at] * volume) / 32768;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(when);
    return buffer.duration;
  }

  const queued = (channel) => Math.max(0, (ends.get(channel) ?? 0) - audio.currentTime);
  return {
    ready: () => audio?.state === "running",
    play: (data, rate, volume) => void start(data, rate, volume, 0),
    queued,
    queue(channel, data, rate) {
      const when = queued(channel) ? ends.get(channel) : audio.currentTime + LEAD;
      ends.set(channel, when + start(data, rate, 1, when));
    },
  };
}
