"""Scripts that seed the JavaScript client's entropy. Each Node process or browser gets its own."""

from urllib.parse import quote

from tests.support.seeding.seeded_random import draw

# Entropy is the client's only draw of 32 bytes. Idempotency keys and the like stay random.
_SCRIPT = """{
  const fromTheSystem = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (bytes) => {
    if (bytes.length !== 32) return fromTheSystem(bytes);
    bytes.set(%s);
    new DataView(bytes.buffer).setUint32(0, nextDraw());
    return bytes;
  };
  %s
}"""
_COUNT_IN_MEMORY = "let draws = 0; const nextDraw = () => ++draws;"
# A cookie outlasts a reload, is shared between tabs, and stays out of the storage under test.
_COUNT_IN_A_COOKIE = """const nextDraw = () => {
    const draws = Number(/draws=(\\d+)/.exec(document.cookie)?.[1] ?? 0) + 1;
    document.cookie = `draws=${draws}; path=/`;
    return draws;
  };"""


def node_option():
    script = _SCRIPT % (list(draw("node", 32)), _COUNT_IN_MEMORY)
    return f"--import=data:text/javascript,{quote(script)}"


def browser_script():
    return _SCRIPT % (list(draw("browser", 32)), _COUNT_IN_A_COOKIE)
