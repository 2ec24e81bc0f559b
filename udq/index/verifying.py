"""Checks every byte of an index, which a search does only for those that it uses."""

from udq.index.manifest import Manifest
from udq.index.shard import Blocks, Damaged, ShardFile
from udq.workers.base import Workers


def damaged_shards(manifest: Manifest, workers: Workers) -> set[str]:
    files = [ShardFile(manifest.folder, seal) for seal in manifest.seals.values()]
    found = workers.map(_is_sound, files) if files else ()
    return {file.seal.name for file, is_sound in zip(files, found, strict=True) if not is_sound}


def _is_sound(file: ShardFile) -> bool:
    try:
        Blocks(file).check_all()
    except Damaged, OSError:
        return False
    return True
