# shellcheck shell=bash disable=SC2154
# The real sentence encoders, and full-precision copies of the English one to compare it with.
# Needs the release build.

export MINERVA_TEST_MODELS="$tools/models"

for name in english multilingual; do
    "${CARGO_TARGET_DIR:-target}/release/minerva" model fetch --name "$name" \
        --data-dir "$MINERVA_TEST_MODELS"
done

# fetch_reference FOLDER REPOSITORY REVISION FILE...
fetch_reference() {
    local folder="$MINERVA_TEST_MODELS/$1" address="https://huggingface.co/$2/resolve/$3" file
    shift 3
    for file in "$@"; do
        [ -e "$folder/$file" ] && continue
        curl --fail --silent --show-error --location --retry 3 --create-dirs \
            --output "$folder/$file.part" "$address/$file"
        mv "$folder/$file.part" "$folder/$file"
    done
}

fetch_reference onnx Xenova/all-MiniLM-L6-v2 751bff37182d3f1213fa05d7196b954e230abad9 \
    tokenizer.json onnx/model.onnx
fetch_reference safetensors sentence-transformers/all-MiniLM-L6-v2 \
    1110a243fdf4706b3f48f1d95db1a4f5529b4d41 tokenizer.json config.json model.safetensors
