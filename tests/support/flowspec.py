"""Small DataWorks exports."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile


def node(name, /, content="true", command="DIDE_SHELL", parameters=(), **keys):
    script = {"runtime": {"command": command}, "content": content, "parameters": list(parameters)}
    return {"id": name, "script": script, **keys}


def depends(name, *upstreams):
    listed = [{"nodeId": each} if isinstance(each, str) else each for each in upstreams]
    return {"nodeId": name, "depends": listed}


def export(*nodes, kind="CycleWorkflow", **spec):
    document = {"version": "1.1.0", "kind": kind, "spec": {"nodes": list(nodes), **spec}}
    return json.dumps(document, ensure_ascii=False).encode()


def zipped(files):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, member in files.items():
            archive.writestr(name, member)
    return content.getvalue()


PAIR = {
    "ingest.json": export(node("load", outputs={"nodeOutputs": [{"data": "shop.orders"}]})),
    "report.json": export(
        node("sum"),
        node("spark", "spark-submit x.jar", "EMR_SPARK"),
        flow=[depends("sum", {"output": "shop.orders"}), depends("spark", {"output": "shop.far"})],
    ),
}
