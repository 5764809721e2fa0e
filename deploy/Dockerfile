FROM python:3.11-slim-bookworm
RUN useradd --create-home prefer && install -d -o prefer /data
COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source
USER prefer
ENV PREFER_DATA_DIR=/data HF_HOME=/data/models PYTHONUNBUFFERED=1
ENTRYPOINT ["prefer"]
