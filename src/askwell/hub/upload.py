"""Sends a folder to the Hub in one commit, and says plainly why when that fails."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils import validate_repo_id

from askwell.core.errors import InputError
from askwell.models.layout import checkpoint_files

Token = str | bool | None


def check_repo_id(repo_id: str) -> None:
    """Refuse a name that the Hub wouldn't take."""
    try:
        validate_repo_id(repo_id)
    except HFValidationError as error:
        raise InputError(f"{repo_id!r} is not a name for a Hub repository: {error}") from None


def check_access(repo_id: str, token: Token = None) -> None:
    """Refuse what is bound to fail, before any long work: a malformed name, or having no token. Nothing is sent."""
    check_repo_id(repo_id)
    if token is False or not ((isinstance(token, str) and token) or get_token()):
        raise InputError(f"Can't push to {repo_id} without a Hub token: run `hf auth login`, or set HF_TOKEN.")


@contextmanager
def opened_repo(repo_id: str, private: bool | None, token: Token) -> Iterator[str]:
    """Yield the repository's id with the owner's name.

    One that is created here is private unless `private` is False, and is deleted if the block fails.
    """
    api = HfApi(token=token)
    with ExitStack() as undo:
        with _explained(repo_id):
            try:
                full_id = api.create_repo(repo_id, private=private is not False).repo_id
                undo.callback(_delete_if_empty, api, full_id)
            except HfHubHTTPError:  # It exists, or the second call says what else is wrong.
                full_id = api.create_repo(repo_id, private=private is not False, exist_ok=True).repo_id
            exposed = private and api.model_info(full_id).private is False
        if exposed:
            raise InputError(f"{full_id} exists and is public, so nothing was sent. Make it private, or pick another.")
        yield full_id
        undo.pop_all()


def _delete_if_empty(api: HfApi, repo_id: str) -> None:
    """The commit may have arrived although its reply didn't. A failure here must not hide the first one."""
    with suppress(Exception):
        if {file.rfilename for file in api.model_info(repo_id).siblings or ()} <= {".gitattributes"}:
            api.delete_repo(repo_id)


def files_in(folder: Path) -> list[str]:
    """The name in the repository of every file under `folder`."""
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def commit_folder(
    folder: Path,
    repo_id: str,
    token: Token,
    commit_message: str | None = None,
    commit_description: str | None = None,
    revision: str | None = None,
    create_pr: bool = False,
) -> str:
    """Replace the repository's checkpoint with the files under `folder`, and return the commit's URL.

    Files that are no part of a checkpoint stay. `upload_folder` isn't used, since it may make several commits.
    """
    api, names = HfApi(token=token), files_in(folder)
    with _explained(repo_id):
        if revision and not create_pr and not revision.startswith("refs/pr"):
            api.create_branch(repo_id, branch=revision, exist_ok=True)
        before = api.model_info(repo_id, revision=revision)
        stale = set(checkpoint_files(file.rfilename for file in before.siblings or ())) - set(names)
        return api.create_commit(
            repo_id,
            [*map(CommitOperationDelete, sorted(stale)), *(CommitOperationAdd(name, folder / name) for name in names)],
            commit_message=commit_message or "Upload an askwell checkpoint",
            commit_description=commit_description,
            revision=revision,
            create_pr=create_pr,
            parent_commit=before.sha,  # What is stale was decided on this commit, so another push must not intervene.
        )


@contextmanager
def _explained(repo_id: str) -> Iterator[None]:
    safe = "Nothing was published, and your checkpoint is as it was."
    try:
        yield
    except HfHubHTTPError as error:
        status = error.response.status_code
        hint = " Check that the token is valid and may write there." if status in (401, 403) else ""
        cause = error.server_message or error.response.reason_phrase
        raise InputError(f"The Hub refused the upload to {repo_id} ({status}: {cause}).{hint} {safe}") from error
    except Exception as error:  # The client's transports, HTTP and Xet, have no base class of errors in common.
        raise InputError(f"The upload to {repo_id} failed ({error}). Your checkpoint is as it was.") from error
