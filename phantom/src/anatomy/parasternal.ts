import { type Pose, ramp } from '../cycle.ts';
import type { Heart } from '../hearts.ts';
import {
  band,
  curve,
  ellipse,
  mix,
  offset,
  placement,
  type Point,
  radians,
  sampled,
  spindle,
  stroke,
} from './geometry.ts';
import { aorticNarrowing, echoOf, leaflet, placed, type Scene, type Shape, thickening } from './scene.ts';

/** How far the long axis is turned. The beam at this angle crosses the ventricle squarely, at its widest. */
const longAxisTilt = 13;

const chestWall: Shape[] = [0.5, 1, 1.55].map((depth, layer) => ({
  outline: stroke(curve([-3, depth + 0.25], [0, depth], [3, depth + 0.1]), 0.25),
  echo: echoOf.fibrous * (0.45 + layer * 0.05),
}));

interface Section {
  radius: number;
  septum: number;
  posterior: number;
  /** Of the ventricle's centre, from the probe. */
  depth: number;
}

function sectionOf(heart: Heart, contraction: number): Section {
  const thicker = thickening(heart, contraction);
  return {
    radius: mix(heart.lvidd, heart.lvids, contraction) / 2,
    septum: heart.ivsd * thicker,
    posterior: heart.pwtd * thicker,
    depth: 2.3 + heart.rvBasal * 0.6 + heart.ivsd + heart.lvidd / 2,
  };
}

function aorticValve(heart: Heart, pose: Pose, [x, y]: Point): Shape[] {
  const narrowing = aorticNarrowing(heart);
  const half = heart.lvotDiameter / 2;
  const angle = mix(52, 4, pose.aorticOpening * (1 - narrowing));
  return [-1, 1].map((side) =>
    leaflet([x, y + side * half], half * 1.27, -side * angle, side * 18, 0.06 + narrowing * 0.55),
  );
}

/** Drawn with the apex to the left and the ventricle's centre, where it is measured, at the origin. */
export function longAxis(heart: Heart, pose: Pose): Scene {
  const { contraction, mitralOpening } = pose;
  const { radius, septum, posterior, depth } = sectionOf(heart, contraction);
  const half = heart.lvotDiameter / 2;
  const [root, ascending] = [heart.aorticRoot / 2, heart.ascendingAorta / 2];
  const valveX = 3 - 0.55 * contraction;
  const valveY = -heart.lvidd / 2 + half + 0.35 - 0.3 * contraction;
  const apexX = 2.2 - heart.lvLength;
  const apical = heart.ischaemic ? heart.lvidd / 2 : radius;
  const aorticWall = (side: number): Point[] =>
    curve(
      [valveX, valveY + side * half],
      [valveX + 1.1, valveY - 0.15 + side * root],
      [valveX + 2.3, valveY - 0.5 + side * ascending * 0.93],
      [valveX + 4, valveY - 1.1 + side * ascending],
      [valveX + 7, valveY - 2.4 + side * ascending],
    );
  const front = curve(
    [apexX, 0],
    [apexX + 1, -apical * 0.62],
    [-2.6, -apical * 0.96],
    [-1, -radius],
    [0, -radius],
    [1, -radius],
    [valveX - 0.6, valveY - half],
    [valveX, valveY - half],
  );
  const backHinge: Point = [valveX - 0.5, radius * 0.6 + heart.lvidd * 0.14];
  const back = curve(
    backHinge,
    [1, radius],
    [0, radius],
    [-1, radius],
    [-2.8, radius * 0.9],
    [apexX + 1, radius * 0.55],
    [apexX, 0],
  );
  const frontHinge: Point = [valveX, valveY + half];
  const laFloor = -heart.lvidd / 2 + half + root + heart.laDiameter + 0.1;
  const laEnd = 4 + heart.laDiameter * 1.05;
  const la = curve(
    [valveX + 2.3, valveY],
    [laEnd - 0.4, valveY + 1.2],
    [laEnd, mix(valveY, laFloor, 0.55)],
    [mix(3, laEnd, 0.72), laFloor - 0.3],
    [mix(3, laEnd, 0.3), laFloor],
    backHinge,
  );
  const rvFront = -depth + 2.3 + contraction * 0.35;
  const rv = curve(
    [-4.4, -apical * 0.8 - septum],
    [-2.6, rvFront + 0.7],
    [0, rvFront],
    [3, rvFront - 0.3],
    [5.2, rvFront + 0.1],
    [6.2, valveY - 2],
  );
  const epicardium = offset(back, posterior);
  const span = backHinge[1] - frontHinge[1];
  const leak = heart.mitralLeak ?? { vmax: 0, volume: 0 };
  const coaptation: Point = [valveX - 0.9, frontHinge[1] + span * 0.68];
  const caliper = (from: number, to: number, x = 0): Point[] => [
    [x, from],
    [x, to],
  ];
  const scene: Scene = {
    shapes: [
      { outline: band(rv, 0.75), echo: echoOf.fibrous * 0.7 },
      { outline: band(rv, 0.4), echo: echoOf.muscle },
      { outline: [...rv, [0, 0]], echo: echoOf.blood * 1.5 },
      { outline: band(epicardium, spindle(1.6)), echo: echoOf.muscle * 0.7 },
      { outline: band(la, 0.9), echo: echoOf.muscle * 0.8 },
      { outline: band(la, 0.3), echo: echoOf.fibrous },
      { outline: ellipse([3.2, laFloor + 1.7], 1.3), echo: echoOf.muscle * 1.3 },
      { outline: ellipse([3.2, laFloor + 1.7], 1.05), echo: echoOf.blood * 2 },
      { outline: band(epicardium, spindle(0.4)), echo: echoOf.bright },
      { outline: band(back, posterior), echo: echoOf.muscle * 0.7 },
      { outline: band(back, 0.13), echo: echoOf.muscle * 1.5 },
      { outline: band(front, (u) => septum * mix(1, 0.35, ramp(u, 0.75, 1))), echo: echoOf.fibrous * 0.8 },
      { outline: band(front, (u) => septum * mix(0.82, 0.2, ramp(u, 0.75, 1))), echo: echoOf.muscle },
      { outline: band(front, 0.13), echo: echoOf.fibrous * 0.7 },
      { outline: [...front, ...la, ...back], echo: echoOf.blood },
      { outline: band(aorticWall(-1), 0.3), echo: echoOf.valve },
      { outline: band(aorticWall(1), -0.3), echo: echoOf.valve },
      { outline: [...aorticWall(-1), ...aorticWall(1).toReversed()], echo: echoOf.blood },
      {
        outline: stroke(curve([-3.8, radius * 0.8], [-2.6, radius * 0.72], [-1.3, radius * 0.6]), spindle(0.6)),
        echo: echoOf.muscle * 0.8,
      },
      ...aorticValve(heart, pose, [valveX, valveY]),
      leaflet(frontHinge, span * 0.78 + 0.2, mix(118, 186, mitralOpening), mix(20, -10, mitralOpening)),
      leaflet(backHinge, span * 0.36, mix(244, 190, mitralOpening), -15),
    ],
    jets: [
      { from: [valveX - 0.5, coaptation[1] - 0.4], to: [-3.5, -0.4], width: 2.2, speed: pose.inflow * 1.1 },
      { from: [-0.3, 0.6], to: [-4, -0.8], width: 2, speed: 0.9 * Math.max(0, 1 - pose.leaking * 2 - pose.inflow) },
      {
        from: [valveX, valveY],
        to: [valveX + 4.5, valveY - 1.3],
        width: half * 2,
        speed: heart.avVmax * pose.ejecting,
      },
      { from: [valveX, valveY], to: [-1.5, 0], width: half * 2, speed: -pose.ejecting },
      {
        from: coaptation,
        to: [valveX + Math.sqrt(leak.volume) * 0.5, laFloor - 1],
        width: 0.1 + leak.volume / 40,
        speed: leak.vmax * pose.leaking,
      },
    ],
    motion: { centre: [-3, 0], across: 1 - 0.08 * contraction, along: mix(1, (radius * 2) / heart.lvidd, 0.6) },
    landmarks: {
      cavity: caliper(-radius, radius),
      septum: caliper(-radius - septum, -radius),
      outflow: caliper(valveY - half, valveY + half, valveX),
    },
  };
  const turned = placed(scene, placement([0, depth], longAxisTilt));
  return { ...turned, shapes: [...chestWall, ...turned.shapes] };
}

/** At the papillary muscles. */
export function shortAxis(heart: Heart, { contraction }: Pose): Scene {
  const { radius, septum, posterior, depth } = sectionOf(heart, contraction);
  const flattening = ramp(heart.trVmax, 3.3, 4.2) * 0.3;
  const facing = (degrees: number, towards: number): number => Math.max(0, Math.cos(radians(degrees - towards)));
  const idle = (degrees: number): number => (heart.ischaemic ? facing(degrees, 255) : 0);
  const inner = (degrees: number): number =>
    mix(radius, heart.lvidd / 2, idle(degrees)) * (1 - flattening * facing(degrees, 220) ** 2);
  const outer = (degrees: number): number =>
    inner(degrees) + mix(mix(posterior, septum, facing(degrees, 220)), heart.ivsd, idle(degrees));
  const polar = (degrees: number, distance: number): Point => [
    distance * Math.cos(radians(degrees)),
    distance * Math.sin(radians(degrees)),
  ];
  const arc = (from: number, to: number, distance: (degrees: number, share: number) => number): Point[] =>
    sampled(49, (u) => polar(mix(from, to, u), distance(mix(from, to, u), u)));
  const rvWidth = heart.rvBasal * (0.62 + flattening * 0.5) * (1 - (contraction * heart.tapse) / 8);
  const rv = arc(150, 295, (degrees, u) => outer(degrees) + rvWidth * Math.abs(Math.sin(Math.PI * u)) ** 0.7);
  const scene: Scene = {
    shapes: [
      { outline: band(rv, spindle(0.8)), echo: echoOf.fibrous * 0.6 },
      { outline: band(rv, 0.4), echo: echoOf.muscle },
      { outline: [...rv, [0, 0]], echo: echoOf.blood * 1.5 },
      { outline: band(arc(-10, 165, outer), spindle(1.7)), echo: echoOf.muscle * 0.7 },
      { outline: band(arc(15, 150, outer), spindle(0.42)), echo: echoOf.bright },
      { outline: arc(0, 360, outer), echo: echoOf.muscle * 0.75 },
      { outline: band(arc(195, 320, inner), spindle(septum)), echo: echoOf.muscle * 1.35 },
      { outline: band(arc(40, 140, inner), spindle(posterior * 0.8)), echo: echoOf.muscle * 1.2 },
      {
        outline: arc(0, 360, (degrees) => inner(degrees) + 0.04 * Math.sin(radians(degrees * 11))),
        echo: echoOf.blood,
      },
      ...[22, 128].map((degrees) => ({
        outline: ellipse(polar(degrees, radius - 0.35), 0.55, 0.48),
        echo: echoOf.muscle * 1.3,
      })),
    ],
    jets: [],
    motion: {
      centre: [0, 0],
      across: mix(1, (radius * 2) / heart.lvidd, 0.6),
      along: mix(1, (radius * 2) / heart.lvidd, 0.6),
    },
    landmarks: {},
  };
  const moved = placed(scene, placement([0.7, depth - 0.2], 0));
  return { ...moved, shapes: [...chestWall, ...moved.shapes] };
}
