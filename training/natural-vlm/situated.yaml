# The situation model, which picks written opening questions. Run natural-vlm/judged first.
output: runs/natural-vlm/situated
init: runs/natural-vlm/judged
paths:
  data: data
  written: training/natural-vlm/data
stages:
  situations:
    kind: situations
    config:
      changes:
        image_text_revision: 75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2
        encoder_revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    situations: ${written}/situations.yaml
    train: ["${written}/situated-photos.jsonl"]
    photos: ${data}
    cache: runs/cache/sights
