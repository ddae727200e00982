import { expect, it } from "vitest";
import { nameProjects } from "../../../src/audit/corpus/projects.js";

const pulls = (...repositories) =>
  repositories.map((repository, number) => ({ repository, number, at: 0 }));

function names(places, aliases = {}) {
  const all = places.map((place, index) => ({
    id: String(index),
    branch: "main",
    worktreeOrigin: null,
    pullRequests: [],
    ...(typeof place === "string" ? { cwd: place } : place),
  }));
  const projects = nameProjects(all, aliases);
  return all.map(({ id }) => projects.get(id));
}

it.each([
  "/home/ann/shop/.worktrees/feat/a",
  "/home/ann/shop/.claude/worktrees/b",
  "/Users/ann/conductor/workspaces/shop/lisbon",
  "/Users/ann/.warp/worktrees/shop/feat/c",
  "C:\\Users\\ann\\shop\\.worktrees\\d",
  { cwd: "/home/ann/shop-fix", worktreeOrigin: "/home/ann/shop" },
])("takes the worktree %j for its repository", (place) => {
  expect(names([place])).toEqual(["shop"]);
});

it("joins a subfolder to a known root, but never to the home folder", () => {
  expect(
    names(["/home/ann", "/home/ann/shop", "/home/ann/shop/api", "/home/ann/shopping"]),
  ).toEqual(["(no project)", "shop", "shop", "shopping"]);
});

it("names a checkout by the repository of most of its pull requests", () => {
  const clone = { cwd: "/src/second", pullRequests: pulls("ann/shop", "ann/shop", "bob/lib") };
  expect(names([clone, "/src/second", "/src/shop"])).toEqual(["shop", "shop", "shop"]);
});

it("does not let one session in a folder of projects swallow them", () => {
  const places = [
    { cwd: "/home/ann/code", branch: null },
    "/home/ann/code/shop",
    "/home/ann/code/blog",
  ];
  expect(names(places)).toEqual(["code", "shop", "blog"]);
});

it("puts the user's alias first, by folder or by name", () => {
  const places = [
    { cwd: "/src/old/api", pullRequests: pulls("ann/api") },
    "/src/store",
    { cwd: null },
  ];
  expect(names(places, { "/src/old/": "shop", store: "shop" })).toEqual([
    "shop",
    "shop",
    "(unknown)",
  ]);
});

it("takes every spelling of a Windows folder for one project", () => {
  const places = [
    "C:\\Users\\Ann\\Shop",
    "c:\\Users\\Ann\\Shop\\api",
    "c:/users/ann/shop/",
    "\\\\?\\C:\\Users\\Ann\\Shop\\web",
    "/mnt/c/Users/Ann/Shop/docs",
    "/c/Users/Ann/Shop/test",
  ];
  expect(names(places)).toEqual(places.map(() => "Shop"));
  expect(names(places, { "c:\\USERS\\ann\\shop": "store" })).toEqual(places.map(() => "store"));
  expect(names(["c:\\users\\ann", "C:\\"])).toEqual(["(no project)", "(no project)"]);
});

it("keeps apart folders that differ in case on other systems", () => {
  expect(names(["/src/Shop", "/src/shop/api"])).toEqual(["Shop", "api"]);
});

it("takes both ways to write an accent for one", () => {
  expect(names(["/src/cafe\u0301", "/src/caf\u00e9/api"])).toEqual(["caf\u00e9", "caf\u00e9"]);
  expect(names(["/src/cafe\u0301"], { "caf\u00e9": "shop" })).toEqual(["shop"]);
});

it("joins worktrees that are kept apart to the one checkout that they are named after", () => {
  const apart = ["/src/worktrees/shop/feat/a", "/src/shop.worktrees/b", "/src/shop-worktrees/c"];
  expect(names(["/src/shop", ...apart])).toEqual(["shop", "shop", "shop", "shop"]);
  expect(names(apart)).toEqual(["a", "b", "c"]);
  const shop = { cwd: "/src/shop", pullRequests: pulls("ann/shop") };
  expect(names([shop, { cwd: apart[0], pullRequests: pulls("ann/lib") }])).toEqual(["shop", "lib"]);
});

it("joins a builder's worktree to its checkout, whose name and other worktrees it leaves alone", () => {
  const built = "/var/folders/ab/steerlog-build-a1B2c3/zoo";
  const named = { cwd: "/home/ann/zoo", pullRequests: pulls("ann/park") };
  const apart = "/home/ann/worktrees/zoo/fix";
  expect(names([named, built, `${built}/src`, apart])).toEqual(Array(4).fill("park"));
  expect(names(["/home/ann/zoo", built, apart])).toEqual(Array(3).fill("zoo"));
});
