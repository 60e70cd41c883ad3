// Makes WebCrypto sign as Safari does: validly, but with a random nonce, so never twice alike.

const FIELD = 2n ** 255n - 19n;
const ORDER = 2n ** 252n + 27742317777372353535851937790883648493n;
const D = 37095705934669439343138083508754565189542113879843219016388785533085940283555n;
const BASE = [
  15112221349535400772501151409588531511454012693041857206046113283949847762202n,
  46316835694926478169428394003475163141307993866256225615783033603165251855960n,
  1n,
];

const mod = (n) => ((n % FIELD) + FIELD) % FIELD;
const power = (n, e) => (e ? mod(power(mod(n * n), e >> 1n) * (e & 1n ? n : 1n)) : 1n);
const numberIn = (bytes) => bytes.reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n);
const bytesOf = (n) =>
  Array.from({ length: 32 }, (_, place) => Number((n >> BigInt(8 * place)) & 255n));
const decoded = (text) =>
  Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
const sha512 = async (bytes) => [
  ...new Uint8Array(await crypto.subtle.digest("SHA-512", new Uint8Array(bytes))),
];

function add([x1, y1, z1], [x2, y2, z2]) {
  const [z, xx, yy] = [mod(z1 * z2), mod(x1 * x2), mod(y1 * y2)];
  const [less, more] = [mod(z * z - D * xx * yy), mod(z * z + D * xx * yy)];
  return [mod(z * less * (x1 * y2 + y1 * x2)), mod(z * more * (yy + xx)), mod(less * more)];
}

const times = (point, n) =>
  n ? add(times(add(point, point), n >> 1n), n & 1n ? point : [0n, 1n, 1n]) : [0n, 1n, 1n];

function encoded([x, y, z]) {
  const inverse = power(z, FIELD - 2n);
  return bytesOf(mod(y * inverse) | ((mod(x * inverse) & 1n) << 255n));
}

const { subtle } = crypto;
const [importKey, sign] = [subtle.importKey.bind(subtle), subtle.sign.bind(subtle)];

subtle.importKey = async (format, key, ...more) =>
  format === "jwk" ? key : importKey(format, key, ...more);

subtle.sign = async (algorithm, key, text) => {
  if (algorithm !== "Ed25519") return sign(algorithm, key, text);
  const secret =
    (numberIn((await sha512(decoded(key.d))).slice(0, 32)) & (2n ** 254n - 8n)) | (2n ** 254n);
  const nonce = numberIn([...crypto.getRandomValues(new Uint8Array(64))]) % ORDER;
  const commitment = encoded(times(BASE, nonce));
  const challenge = numberIn(await sha512([...commitment, ...decoded(key.x), ...text]));
  return new Uint8Array([...commitment, ...bytesOf((nonce + challenge * secret) % ORDER)]).buffer;
};
