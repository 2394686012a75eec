"""Recommends tags by random walks: from the user or the resource to one of its posts, and on to a tag.

    python3 walks.py DATASET SEED

It tunes its one setting on DATASET-validation-{training,test}.csv, learns from DATASET-training.csv,
and writes its lists for DATASET-test.csv to DATASET-walks-SEED.csv.
"""

import csv
import json
import random
import sys
from collections import Counter, defaultdict

WALKS = 200
dataset, seed = sys.argv[1], int(sys.argv[2])


def read(part):
    with open(f"{dataset}-{part}.csv", encoding="utf-8", newline="") as file:
        return [(row["user"], row["resource"], json.loads(row["tags"])) for row in csv.DictReader(file)]


def recommend(training, tests, user_share, seed):
    """Ten tags for each test post. This share of the walks starts at the user."""
    by_user, by_resource = defaultdict(list), defaultdict(list)
    for user, resource, tags in training:
        by_user[user].append(tags)
        by_resource[resource].append(tags)
    chance = random.Random(seed)
    for user, resource, _ in tests:
        reached = Counter()
        for _ in range(WALKS):
            posts = by_user[user] if chance.random() < user_share else by_resource[resource]
            if posts:
                reached[chance.choice(chance.choice(posts))] += 1
        yield [tag for tag, _ in reached.most_common(10)]


def average_precision(tags, wanted):
    ranks = [rank for rank, tag in enumerate(tags, 1) if tag in wanted]
    return sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(wanted)


def validation_score(user_share):
    """Like Folkscope's searches, this maximises MAP@10 with the first seed."""
    training, tests = read("validation-training"), read("validation-test")
    lists = recommend(training, tests, user_share, seed=1)
    return sum(average_precision(tags, wanted) for tags, (_, _, wanted) in zip(lists, tests))


best_share = max([0.3, 0.5, 0.7], key=validation_score)
tests = read("test")
with open(f"{dataset}-walks-{seed}.csv", "w", encoding="utf-8", newline="") as file:
    rows = csv.writer(file)
    rows.writerow(["user", "resource", "tags"])
    for (user, resource, _), tags in zip(tests, recommend(read("training"), tests, best_share, seed)):
        rows.writerow([user, resource, json.dumps(tags, ensure_ascii=False)])
