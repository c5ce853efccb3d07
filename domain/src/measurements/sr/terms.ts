/** A coded concept is written `scheme:value`, as in `LN:29436-3`. */
export interface Code {
  code: string;
  meaning: string;
}

/** Our own scheme, for what the standard has no code for. */
export const PRIVATE_SCHEME = '99CHORDAE';

type Terms = Record<string, [meaning: string, ...codes: [string, ...string[]]]>;

/** CID 3717, in the standard order. The apical cap is not scored. */
const SEGMENT_TERMS = {
  basalAnterior: ['Basal Anterior Segment', 'SCT:264850008', 'SRT:T-32619'],
  basalAnteroseptal: ['Basal Anteroseptal Segment', 'SCT:396482007', 'SRT:R-10075'],
  basalInferoseptal: ['Basal Inferoseptal Segment', 'SCT:396646008', 'SRT:R-10076'],
  basalInferior: ['Basal Inferior Segment', 'SCT:264846001', 'SRT:T-32615'],
  basalInferolateral: ['Basal Inferolateral Segment', 'SCT:396652009', 'SRT:R-10079'],
  basalAnterolateral: ['Basal Anterolateral Segment', 'SCT:396654005', 'SRT:R-1007A'],
  midAnterior: ['Mid Anterior Segment', 'SCT:264848000', 'SRT:T-32617'],
  midAnteroseptal: ['Mid Anteroseptal Segment', 'SCT:396647004', 'SRT:R-10077'],
  midInferoseptal: ['Mid Inferoseptal Segment', 'SCT:396649001', 'SRT:R-10078'],
  midInferior: ['Mid Inferior Segment', 'SCT:264847005', 'SRT:T-32616'],
  midInferolateral: ['Mid Inferolateral Segment', 'SCT:396655006', 'SRT:R-1007B'],
  midAnterolateral: ['Mid Anterolateral Segment', 'SCT:396656007', 'SRT:R-1007C'],
  apicalAnterior: ['Apical Anterior Segment', 'SCT:264844003', 'SRT:T-32613'],
  apicalSeptal: ['Apical Septal Segment', 'SCT:264845002', 'SRT:T-32614'],
  apicalInferior: ['Apical Inferior Segment', 'SCT:264849008', 'SRT:T-32618'],
  apicalLateral: ['Apical Lateral Segment', 'SCT:264853005', 'SRT:T-3261C'],
} satisfies Terms;
export const WALL_SEGMENTS = Object.keys(SEGMENT_TERMS) as (keyof typeof SEGMENT_TERMS)[];

/** Each term's meaning and its codes in DICOM PS3.16. The first code is the one that we write. */
const TERMS = {
  site: ['Finding Site', 'SCT:363698007', 'SRT:G-C0E3'],
  mode: ['Image Mode', 'SCT:399264008', 'SRT:G-0373'],
  view: ['Image View', 'DCM:111031'],
  phase: ['Cardiac Cycle Point', 'SCT:272518008', 'SRT:R-4089A'],
  breath: ['Respiratory Cycle Point', 'SCT:272517003', 'SRT:R-40899'],
  flow: ['Flow Direction', 'SCT:260674002', 'SRT:G-C048'],
  method: ['Measurement Method', 'SCT:370129005', 'SRT:G-C036'],
  part: ['Topographical Modifier', 'SCT:106233006', 'SRT:G-A1F8'],
  stage: ['Stage', 'LN:18139-6', 'DCM:109054', 'SCT:128954007', 'SRT:G-7292'],
  derivation: ['Derivation', 'DCM:121401'],
  selection: ['Selection Status', 'DCM:121404'],
  property: ['Measured Property', 'DCM:125307'],
  mean: ['Mean', 'SCT:373098007', 'SRT:R-00317'],

  lv: ['Left Ventricle', 'SCT:87878005', 'SRT:T-32600'],
  rv: ['Right Ventricle', 'SCT:53085002', 'SRT:T-32500'],
  la: ['Left Atrium', 'SCT:82471001', 'SRT:T-32300'],
  ra: ['Right Atrium', 'SCT:73829009', 'SRT:T-32200'],
  av: ['Aortic Valve', 'SCT:34202007', 'SRT:T-35400'],
  mv: ['Mitral Valve', 'SCT:91134007', 'SRT:T-35300'],
  tv: ['Tricuspid Valve', 'SCT:46030003', 'SRT:T-35100'],
  pv: ['Pulmonic Valve', 'SCT:39057004', 'SRT:T-35200'],
  lvot: ['Left Ventricle Outflow Tract', 'SCT:13418002', 'SRT:T-32650'],
  rvot: ['Right Ventricle Outflow Tract', 'SCT:44627009', 'SRT:T-32550'],
  septalAnnulus: ['Medial Mitral Annulus', 'SCT:399093001', 'SRT:G-0391'],
  lateralAnnulus: ['Lateral Mitral Annulus', 'SCT:399086000', 'SRT:G-0392'],
  mitralAnnulus: ['Mitral Annulus', 'SCT:65197004', 'SRT:T-35310'],
  tricuspidAnnulus: ['Tricuspid Annulus', 'SCT:113259005', 'SRT:T-35110'],
  aorticRing: ['Aortic Valve Ring', 'SCT:77583004', 'SRT:T-35410'],
  aorta: ['Aorta', 'SCT:15825003', 'SRT:T-42000'],
  sinuses: ['Sinus of Valsalva', 'SCT:81128002', 'SRT:T-42200', 'SCT:8128003', 'SRT:T-42110'],
  junction: ['Aortic Sinotubular Junction', 'SCT:443167003', 'SRT:T-42102'],
  ascending: ['Ascending Aorta', 'SCT:54247002', 'SRT:T-42100'],
  isthmus: ['Aortic Isthmus', 'SCT:88593004', 'SRT:T-42310'],
  venaCava: ['Inferior Vena Cava', 'SCT:64131007', 'SRT:T-48710'],
  pulmonaryVeins: ['Pulmonary Venous Structure', 'SCT:122972007', 'SRT:T-48581'],
  trunk: ['Pulmonary Trunk', 'SCT:45341000', 'SRT:T-44100'],
  leftMain: ['Left Main Coronary Artery', 'SCT:3227004', 'SRT:T-43107'],
  lad: ['Left Anterior Descending Coronary Artery', 'SCT:59438005', 'SRT:T-43110'],
  rca: ['Right Coronary Artery', 'SCT:13647002', 'SRT:T-43200'],
  proximal: ['Proximal', 'SCT:40415009', 'SRT:G-A118'],
  distal: ['Distal', 'SCT:46053002', 'SRT:G-A119'],

  ...SEGMENT_TERMS,
  wallMotion: ['Cardiac Wall Motion', 'SCT:60797005', 'SRT:F-32050'],
  morphology: ['Associated Morphology', 'SCT:116676008', 'SRT:G-C504'],
  score: ['Score', 'SCT:246262008', 'SRT:G-C1E3'],
  normalMotion: ['Normal Wall Motion', 'SCT:373122000', 'SRT:R-00344'],
  hyperkinesis: ['Hyperkinetic Region', 'SCT:373123005', 'SRT:R-0030D'],
  hypokinesis: ['Hypokinesis', 'SCT:37706002', 'SRT:F-32056'],
  mildHypokinesis: ['Mild Hypokinesis', 'SCT:371868005', 'SRT:R-00327'],
  moderateHypokinesis: ['Moderate Hypokinesis', 'SCT:371869002', 'SRT:R-0032F'],
  severeHypokinesis: ['Severe Hypokinesis', 'SCT:371870001', 'SRT:R-00370'],
  akinesis: ['Akinesis', 'SCT:195675009', 'SRT:F-30004'],
  dyskinesis: ['Dyskinesis', 'SCT:25437005', 'SRT:F-32052'],
  notSeen: ['Not Visualized', 'DCM:122288'],
  notEvaluated: ['Not Evaluated', 'SCT:373121007', 'SRT:R-00378', 'SCT:261665006', 'SRT:R-41198'],
  scar: ['Scarred Myocardium', 'DCM:122113'],
  aneurysm: ['Ventricular Aneurysm', 'SCT:90539001', 'SRT:D3-10510'],

  twoD: ['2D Mode', 'SCT:399064001', 'SRT:G-03A2', 'SCT:399009009', 'SRT:G-03AC'],
  mMode: ['M Mode', 'SCT:399155008', 'SRT:G-0394'],
  pulsed: ['Doppler Pulsed', 'SCT:261199008', 'SRT:R-409E4'],
  continuous: ['Doppler Continuous Wave', 'SCT:261198000', 'SRT:R-409E3'],
  colour: ['Doppler Color Flow', 'SCT:261197005', 'SRT:R-409E2'],
  a4c: ['Apical Four Chamber', 'SCT:399214001', 'SRT:G-A19C'],
  a2c: ['Apical Two Chamber', 'SCT:399232001', 'SRT:G-A19B'],
  plax: ['Parasternal Long Axis', 'SCT:399139001', 'SRT:G-0396'],
  psaxPapillary: ['Parasternal Short Axis, Papillary Level', 'SCT:399271003', 'SRT:G-039B'],
  systole: ['End Systole', 'SCT:416430001', 'SRT:R-FAB5B', 'DCM:109070', 'SCT:111973004', 'SRT:F-32020'],
  diastole: ['End Diastole', 'SCT:416190007', 'SRT:R-FAB5C', 'DCM:109022', 'SRT:F-32011'],
  ejection: ['Ventricular Ejection', 'SCT:444371003', 'SRT:R-40B11', 'SCT:8997002', 'SRT:F-32040'],
  earlyDiastole: ['Early Diastole', 'SCT:444389002', 'SRT:R-40B1B', 'SCT:444392003', 'SRT:R-40B1C'],
  atrialSystole: ['Atrial Systole', 'SCT:59972007', 'SRT:F-32030'],
  expiration: ['Expiration', 'SCT:58322009', 'SRT:F-20020'],
  inspiration: ['Inspiration', 'SCT:14910006', 'SRT:F-20010'],
  forward: ['Antegrade Flow', 'SCT:263677008', 'SRT:R-42047'],
  regurgitant: ['Regurgitant Flow', 'SCT:397417004', 'SRT:G-0367', 'SCT:312004007', 'SRT:R-42E61'],

  discsBiplane: ['Method of Disks, Biplane', 'DCM:125207'],
  discsSingle: ['Method of Disks, Single Plane', 'DCM:125208'],
  areaLengthBiplane: ['Area-Length Biplane', 'DCM:125204'],
  areaLengthSingle: ['Area-Length Single Plane', 'DCM:125205'],
  teichholz: ['Teichholz', 'DCM:125209'],
  bullet: ['Bullet Method', 'DCM:125228'],
  cube: ['Cube Method', 'DCM:125206'],
  massByMMode: ['Left Ventricle Mass by M-mode', 'DCM:125221'],
  byPht: ['Area by Pressure Half-Time', 'DCM:125210'],
  continuityVmax: ['Continuity Equation by Peak Velocity', 'DCM:125214'],
  continuityVti: ['Continuity Equation by Velocity Time Integral', 'DCM:125215'],
  pisa: ['Proximal Isovelocity Surface Area', 'DCM:125216'],
  planimetry: ['Planimetry', 'DCM:125220'],

  rest: ['Resting State', 'SCT:128975004', 'SRT:F-01604', 'SRT:P5-01201'],
  Stress: ['Cardiac Stress State', 'SCT:432655005', 'SRT:F-05019', 'DCM:109091'],
  Peak: ['Peak Cardiac Stress State', 'SCT:434161005', 'SRT:F-05028', 'DCM:109095', 'SRT:P5-01203'],
  Recovery: ['Cardiac Stress Recovery State', 'SCT:432554001', 'SRT:F-05018', 'DCM:109096', 'SRT:P5-01204'],
} satisfies Terms;

export type Term = keyof typeof TERMS;

/** The modifiers that change what a number means. Each is handed down to everything inside its container. */
export const MODIFIERS = ['site', 'part', 'mode', 'view', 'phase', 'breath', 'flow', 'method'] as const;
export type Modifier = (typeof MODIFIERS)[number];

/** The terms that are named as we name their stage. */
export const STRESS_STAGES = ['Stress', 'Peak', 'Recovery'] as const;

const BY_CODE = new Map(
  Object.entries(TERMS).flatMap(([term, [, ...codes]]) => codes.map((code): [string, Term] => [code, term as Term])),
);

export function termOf(code: string | undefined): Term | undefined {
  return code === undefined ? undefined : BY_CODE.get(code);
}

export function codeFor(term: Term): Code {
  const [meaning, code] = TERMS[term];
  return { code, meaning };
}
