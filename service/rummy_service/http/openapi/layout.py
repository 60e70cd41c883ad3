"""YAML for people to read: short nodes on one line, and long text in blocks."""

import json
import re
from typing import Any, Final

import yaml

_WIDTH: Final = 100
_SHORT: Final = 76

# A path, or an entry among the components.
_ENTRY: Final = re.compile(r"(?<!:\n)^(?=  /|    [A-Z]\w+:|paths:|components:)", re.MULTILINE)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_data(self, data: Any) -> yaml.Node:
        node: yaml.Node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            node.flow_style = _is_short(data)
        elif isinstance(node, yaml.ScalarNode) and isinstance(data, str):
            node.style = "|" if "\n" in data else ">" if len(data) > _SHORT else None
        return node


def to_yaml(document: object) -> str:
    text = yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_WIDTH)
    return _ENTRY.sub("\n", text)


def _is_short(data: Any) -> bool:
    if isinstance(data, list) and all(isinstance(each, str) for each in data):
        return True
    has_parts = isinstance(data, dict) and {"properties", "content"} & data.keys()
    return not has_parts and len(json.dumps(data).replace('"', "")) <= _SHORT
