"""llama.cpp's real server on loopback, with a SmolLM2 model that is converted for it here."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import gguf
import httpx2
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

from benchmarks.services import free_port, wait_until

PROGRAM = shutil.which(os.environ.get("LLAMA_SERVER", "llama-server"))
KEY = "a key"


def _describe(writer, folder, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens, kinds = sorted(numbers, key=numbers.get), gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def convert(name, output):
    folder = Path(snapshot_download(name, allow_patterns=["*.json", "*.safetensors"]))
    config = json.loads((folder / "config.json").read_bytes())
    writer = gguf.GGUFWriter(output, "llama")
    _describe(writer, folder, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    head_width = config["hidden_size"] // config["num_attention_heads"]
    for key, tensor in load_file(folder / "model.safetensors").items():
        if "q_proj" in key or "k_proj" in key:
            # llama.cpp rotates neighbouring dimensions; Hugging Face pairs a head's two halves.
            tensor = tensor.unflatten(0, (-1, 2, head_width // 2)).transpose(1, 2).flatten(0, 2)
        values = tensor.half() if tensor.dim() == 2 else tensor.float()
        writer.add_tensor(names.get_name(key, try_suffixes=[".weight"]), values.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return output


@contextmanager
def llama_server(model_file):
    port = free_port()
    url = f"http://127.0.0.1:{port}/v1"
    options = f"--port {port} --threads 1 --ctx-size 2048 --parallel 1 --no-warmup".split()
    command = [PROGRAM, "--model", model_file, "--api-key", KEY, *options]

    def is_ready():
        assert process.poll() is None
        try:
            return httpx2.get(f"{url}/health").is_success
        except httpx2.TransportError:
            return False

    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(is_ready, what="llama.cpp's server")
            yield url
        finally:
            process.kill()
