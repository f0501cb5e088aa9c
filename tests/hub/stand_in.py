"""A small Hub on loopback, which speaks enough of the protocol for the real client to push and download."""

import base64
import hashlib
import json
import os
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

OWNER, TOKEN = "tester", "stand-in-token"
REPO = r"([\w.-]+/[\w.-]+)"
EMPTY, FIRST = {".gitattributes": b"*.safetensors filter=lfs"}, "0" * 40


@dataclass
class Repo:
    private: bool
    commits: dict = field(default_factory=dict)  # the files as of each commit that was pushed, oldest first
    branches: dict = field(default_factory=lambda: {"main": FIRST})

    def at(self, revision="main"):
        """The commit of a branch, a pull request or a hash, and its files; None if there is none."""
        sha = self.branches.get(revision or "main", revision)
        return sha, EMPTY if sha == FIRST else self.commits.get(sha)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        path, body = unquote(urlsplit(self.path).path), self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(path)
        if not self.is_owner():
            return self.reply({"error": "Invalid credentials"}, 401)
        if path == "/api/validate-yaml":
            return self.reply({})
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        if path == "/api/repos/delete":
            del self.server.repos["{organization}/{name}".format(**json.loads(body))]
            return self.reply({})
        name, action, branch = re.fullmatch(rf"/api/models/{REPO}/(preupload|commit|branch)/(.+)", path).groups()
        branches = self.server.repos[name].branches
        if action == "branch":
            existed = branch in branches
            branches.setdefault(branch, branches["main"])
            return self.reply({}, 409 if existed else 200)
        if branch not in branches:
            return self.reply({}, 404, {"X-Error-Code": "RevisionNotFound"})
        if action == "commit":
            return self.commit(name, branch, [json.loads(line) for line in body.splitlines()])
        mode = {"uploadMode": "regular", "shouldIgnore": False}
        return self.reply({"files": [{"path": file["path"], **mode} for file in json.loads(body)["files"]]})

    do_DELETE = do_POST

    def do_GET(self):
        path = urlsplit(self.path).path
        self.server.requests.append(path)
        if path == "/api/whoami-v2":
            return self.reply({"name": OWNER})
        route = re.fullmatch(rf"(?:/api/models)?/{REPO}(?:/(revision|tree|resolve)/([^/]+)/?(.*))?", path)
        name, action, revision, file = [unquote(part or "") or None for part in route.groups()] if route else [None] * 4
        repo = self.server.repos.get(name)
        if repo is None or (repo.private and not self.is_owner()):
            return self.reply({}, 404, {"X-Error-Code": "RepoNotFound"})
        sha, files = repo.at(revision)
        if files is None:
            return self.reply({}, 404, {"X-Error-Code": "RevisionNotFound"})
        if action in (None, "revision"):
            siblings = [{"rfilename": each} for each in files]
            return self.reply({"id": name, "sha": sha, "private": repo.private, "siblings": siblings})
        if action == "tree" and not file:
            return self.reply([{"type": "file", "path": k, "size": len(v), "oid": sha1(v)} for k, v in files.items()])
        if file not in files:
            return self.reply({}, 404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": sha})
        return self.reply(files[file], headers={"ETag": sha1(files[file]), "X-Repo-Commit": sha})

    do_HEAD = do_GET

    def create(self, request):
        name = f"{request.get('organization') or OWNER}/{request['name']}"
        existed = name in self.server.repos
        self.server.repos.setdefault(name, Repo(bool(request.get("private")) or request.get("visibility") == "private"))
        self.reply({"url": f"{self.server.url}/{name}"}, 409 if existed else 200)

    def commit(self, name, branch, lines):
        if self.server.is_full:
            return self.reply({"error": "Storage limit reached"}, 403)
        repo = self.server.repos[name]
        (parent, files), sha = repo.at(branch), sha1(f"{name} {len(repo.commits)}".encode())
        if lines[0]["value"].get("parentCommit", parent) != parent:
            return self.reply({"error": "A commit has happened since"}, 412)
        repo.commits[sha] = files = dict(files)
        for line in lines:
            if line["key"] == "deletedFile":
                del files[line["value"]["path"]]
            elif line["key"] == "file":
                files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
        repo.branches[f"refs/pr/{len(repo.commits)}" if "create_pr=1" in self.path else branch] = sha
        urls = {"commitUrl": f"commit/{sha}", "pullRequestUrl": f"discussions/{len(repo.commits)}"}
        return self.reply({"commitOid": sha} | {key: f"{self.server.url}/{name}/{url}" for key, url in urls.items()})

    def is_owner(self):
        return self.headers.get("Authorization") == f"Bearer {TOKEN}"

    def reply(self, content, status=200, headers=None):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *_):
        pass


def sha1(content):
    return hashlib.sha1(content).hexdigest()


@contextmanager
def serving():
    """The server, with its `url`, its `repos` by name, the paths of its `requests`, and the switch `is_full`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.repos, server.requests, server.is_full = {}, [], False
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def environment(server, home):
    """What points a new process at `server` alone. The client reads it on import, so it can't be changed later."""
    flags = {"HF_HUB_OFFLINE": "0", "HF_HUB_DISABLE_TELEMETRY": "1", "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    places = {"HF_HOME": home, "HF_HUB_CACHE": home / "hub", "HF_TOKEN_PATH": home / "token"}
    return flags | {"HF_ENDPOINT": server.url, "HF_TOKEN": TOKEN} | {name: str(path) for name, path in places.items()}


def enter(variables):
    os.environ.update(variables)
